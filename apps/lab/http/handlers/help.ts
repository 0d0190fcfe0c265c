/** What an instructor does for members while a class runs. */
import type { helpRoutes } from '../../../core/api/instructor-routes';
import { refuse } from '../../../core/attempt/transitions';
import { EXTENSION_MINUTES } from '../../../core/classes/limits';
import { msg } from '../../../core/messages/message';
import { absolutePath, type FileRequest } from '../../../core/workbench/files';
import { KeyedLimit } from '../../shared/keyed-limit';
import type { Attempt } from '../../attempts/attempt';
import type { Enrolment } from '../../classes/enrolment';
import { setHand } from '../../classes/members';
import { memberWithId, sendMessage } from '../../classes/teaching';
import { Watch } from '../../classes/watch';
import { askFiles, type FileReply } from '../../workbench/files';
import type { InstructorSockets } from '../instructor-sockets';
import type { Handlers } from '../routing';
import type { Site } from '../site';

const WATCH_PACE_MS = 200;

export function helpHandlers(
  { attempts, classrooms }: Site,
  sockets: InstructorSockets,
): Handlers<typeof helpRoutes> {
  const enrolmentOf = (attempt: Attempt): Enrolment => classrooms.enrolmentOf(attempt) as Enrolment;
  // Each read runs in the learner's sandbox, so one at a time.
  const reading = new KeyedLimit(1);
  const read = <Request extends FileRequest>(
    attempt: Attempt,
    request: Request,
  ): Promise<FileReply<Request>> =>
    attempt.presence.watchers === 0
      ? refuse(msg('class.notWatching'))
      : reading.run(attempt.id, () => askFiles(attempt.requireRunning().sandbox, request));

  return {
    'POST /instructor/classes/:class/messages': ({ room, body }) =>
      sendMessage(room, body.text, body.to).then(() => ({})),
    'POST /instructor/classes/:class/extend'({ room, body }) {
      const member = body.member === undefined ? undefined : memberWithId(room, body.member);
      const theirs = attempts
        .all()
        .filter(
          ({ classId, learner, running }) =>
            running && classId === room.record.id && (!member || member.learner === learner),
        );
      for (const attempt of theirs) attempt.extend(EXTENSION_MINUTES * 60_000);
      return { extended: theirs.length };
    },
    'POST /instructor/classes/:class/members/:member/lower-hand': ({ room, params }) =>
      setHand({ room, member: memberWithId(room, params.member) }, false).then(() => ({})),
    'POST /instructor/classes/:class/attempts/:attempt/offer-rewind'({ attempt, body }) {
      enrolmentOf(attempt).offerRewind(body.step);
      return {};
    },
    'SOCKET /instructor/classes/:class/attempts/:attempt/watch': ({ room, attempt, request }) =>
      sockets.serve(request, room, (socket) => {
        const enrolment = enrolmentOf(attempt);
        const watch = new Watch(attempt);
        socket.on('close', () => watch.close());
        return {
          source: watch,
          view: () => watch.view,
          paceMs: WATCH_PACE_MS,
          stands: () => enrolment.stands,
        };
      }),
    'GET /instructor/classes/:class/attempts/:attempt/tree': ({ attempt }) => read(attempt, { job: 'tree' }),
    'GET /instructor/classes/:class/attempts/:attempt/file': ({ attempt, params: { path = '' } }) =>
      read(attempt, { job: 'read', path: absolutePath(path) }),
  };
}
