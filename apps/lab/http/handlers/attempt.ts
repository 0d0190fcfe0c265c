import type { attemptRoutes } from '../../../core/api/learner-routes';
import type { AttemptEvent } from '../../../core/attempt/events';
import { refuse } from '../../../core/attempt/transitions';
import { stepOf } from '../../../core/lesson/bundle';
import { msg } from '../../../core/messages/message';
import { Problem } from '../../../core/problem';
import type { AttemptView } from '../../../core/views';
import type { SocketCount } from '../../admission/sockets';
import type { Attempt } from '../../attempts/attempt';
import { addressOf, type Asker } from '../../attempts/starts';
import type { Membership } from '../../classes/classroom';
import { serveTerminal } from '../../terminal/bridge';
import {
  goBack,
  openHint,
  showSolution,
  solutionChanges,
  takeSolution,
  undoOf,
} from '../../workbench/shortcuts';
import { viewOf } from '../page-services';
import { pictureReply } from '../pictures';
import { type Caller, type Handlers, noLesson, type Serve } from '../routing';
import type { Site } from '../site';
import { followChanges, serveViews } from '../view-socket';
import { acted, assertSolutions, shown } from './acting';

const SANDBOX_GONE = 4410;

type Call = Caller & { attempt: Attempt };

function askerOf({ learner, address }: Caller, slug: string, membership?: Membership): Asker {
  const { room, member } = membership ?? {};
  return {
    learner,
    address,
    member: room && member && { id: member.id, classId: room.record.id, refusal: room.refusalOf(slug) },
  };
}

function sendReply(
  attempt: Attempt,
  { question: id, reply, step: stepId }: { question: string; reply: string; step?: string },
): Promise<void> {
  const { step } = attempt;
  const question = step?.checks.find((check) => check.id === id)?.question;
  if (!step || !question) refuse(msg('step.noQuestion', { id }));
  if (question.choices?.every((choice) => choice.id !== reply))
    throw new Problem(msg('step.noChoice', { reply }), 'bad-request');
  return attempt.send({ type: 'reply', stepId: stepId ?? step.id, question: id, reply });
}

function serveShell(attempt: Attempt, tab: string): Serve {
  if (tab !== '1' && tab !== '2') throw new Problem(msg('request.noTab'), 'not-found');
  return (socket, stopping) => {
    const { running } = attempt;
    followChanges(socket, attempt, () => {
      if (!running || running.signal.aborted) socket.close(SANDBOX_GONE, 'The sandbox is not running.');
    });
    if (!running) return;
    const hooks = {
      onInput: () => attempt.touch(),
      onSave: () => running.judgeChange(),
      onCommandEnd: running.commandEnded.bind(running),
    };
    const { meter } = running.lessonSandbox.health;
    serveTerminal(socket, running.sandbox, hooks, { tab: tab === '1' ? 1 : 2, meter, stopping });
    // A command may have ended while nobody was attached.
    void running.rounds.trigger();
  };
}

export function attemptHandlers(site: Site, sockets: SocketCount): Handlers<typeof attemptRoutes> {
  const { catalog, classrooms, disk, starts, store } = site;
  const asker = (call: Call): Asker =>
    askerOf(call, call.attempt.bundle.slug, classrooms.enrolmentOf(call.attempt));
  const restart = async (
    call: Call,
    event: () => AttemptEvent | Promise<AttemptEvent>,
  ): Promise<AttemptView> => {
    await starts.count(asker(call));
    return acted(site, call, starts.send(call.attempt, await event(), asker(call)));
  };
  const solve = async (call: Call, stepId: string, type: 'apply-solution' | 'skip'): Promise<AttemptView> => {
    // A skip leaves the solved files behind too, and each stores the way back.
    assertSolutions(site, call.attempt);
    disk.assertShare(addressOf(asker(call)));
    await starts.count(asker(call));
    return acted(site, call, takeSolution(call.attempt, stepId, type));
  };
  /** An open socket keeps the attempt in the queue. */
  const connect = ({ attempt, address, request }: Call): void => {
    const { presence, lease, memberAddress = address } = attempt;
    sockets.add(presence, memberAddress, request.socket);
    request.socket.once('close', () => presence.see());
    if (lease) lease.address ??= memberAddress;
  };

  return {
    async 'POST /attempts'(call) {
      const { lesson, fresh, class: classId } = call.body;
      const membership = classId === undefined ? undefined : await classrooms.joinedBy(call.learner, classId);
      const offered = membership?.room.record.lessons.includes(lesson)
        ? catalog.get(lesson)
        : catalog.getListed(lesson);
      const bundle = offered ?? noLesson(lesson);
      const attempt = await starts.begin(askerOf(call, lesson, membership), bundle, fresh);
      return shown(site, { attempt, languages: call.languages });
    },
    'GET /attempts/:id': (call) => shown(site, call),
    'SOCKET /attempts/:id/events'(call) {
      const { attempt, request, languages } = call;
      connect(call);
      return serveViews(request, { source: attempt, view: () => viewOf(site, attempt, languages) });
    },
    'SOCKET /attempts/:id/terminal'(call) {
      const serve = serveShell(call.attempt, call.params.tab ?? '1');
      connect(call);
      return serve;
    },
    'GET /attempts/:id/pictures/:picture': ({ attempt, params, context }) =>
      pictureReply(context, attempt.bundle, params.picture),
    'POST /attempts/:id/check'(call) {
      // It counts from its start too, since it may last.
      call.attempt.touch();
      return acted(site, call, call.attempt.requireRunning().rounds.trigger({ asked: true }));
    },
    'POST /attempts/:id/hint': (call) => acted(site, call, openHint(call.attempt, call.body.step)),
    'POST /attempts/:id/reply': (call) => acted(site, call, sendReply(call.attempt, call.body)),
    'POST /attempts/:id/solution'(call) {
      assertSolutions(site, call.attempt);
      return acted(site, call, showSolution(call.attempt, call.body.step));
    },
    'POST /attempts/:id/solution/changes'({ attempt, body }) {
      assertSolutions(site, attempt);
      attempt.touch();
      return solutionChanges(attempt, body.step);
    },
    'POST /attempts/:id/solution/apply': (call) => solve(call, call.body.step, 'apply-solution'),
    'POST /attempts/:id/skip': (call) => solve(call, call.body.step, 'skip'),
    'POST /attempts/:id/undo': (call) => restart(call, () => undoOf(call.attempt, call.body.step, store)),
    'POST /attempts/:id/rewind'(call) {
      const { id: stepId } = stepOf(call.attempt.bundle.lesson, call.body.step);
      return restart(call, () => ({ type: 'rewind', stepId }));
    },
    async 'POST /attempts/:id/go-back'(call) {
      await starts.count(asker(call));
      return acted(site, call, goBack(call.attempt));
    },
    'POST /attempts/:id/extend': (call) => acted(site, call, call.attempt.requireRunning()),
    'POST /attempts/:id/end'(call) {
      const reason = call.attempt.state.phase.is === 'queued' ? 'left' : undefined;
      return acted(site, call, call.attempt.stop({ status: 'ended', reason }));
    },
    async 'POST /attempts/:id/resume'(call) {
      if (!call.attempt.lease) await starts.count(asker(call));
      return acted(site, call, starts.resume(call.attempt, asker(call)));
    },
  };
}
