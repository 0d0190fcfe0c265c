/** What a learner can ask of an attempt, by the last part of the route. */
import type { Context } from 'hono';
import { z } from 'zod';
import { msg } from '../../core/messages/message';
import { Problem } from '../../core/problem';
import { REASONS } from '../admission/reasons';
import type { Attempt } from '../attempts/attempt';
import type { Attempts, Live } from '../attempts/attempts';
import { openHint } from '../running/hints';
import { rewind, start, stepsFrom, stop } from '../attempts/lifecycle';
import { applySolution, showSolution, skip, undoSolution } from '../workbench/shortcuts';
import { writeProjectFile } from '../workbench/write-file';
import type { Enrolment } from '../classes/enrolment';
import { markRead, setHand } from '../classes/members';
import { goBack } from '../attempts/go-back';
import { clientAddress } from './address';
import { bodyOf } from './body';
import type { Env } from './routing';

const line = z.string().regex(/^[^\p{Cc}\p{Cs}]*$/u, 'Give one line of text');
const replyText = z.string().trim().min(1).max(500).pipe(line);
const fileText = z.string().regex(/^\P{Cs}*$/u, 'Give text that UTF-8 can hold');

export async function stepIn(context: Context): Promise<string> {
  return (await bodyOf(context, { step: z.string() })).step;
}

type Action = (live: Live, context: Context, attempts: Attempts) => unknown;

const addressOf = ({ enrolment }: Attempt, context: Context<Env>): string =>
  enrolment?.address ?? clientAddress(context.env.incoming);

function enrolmentOf({ attempt: { enrolment } }: Live): Enrolment {
  if (!enrolment) throw new Problem(msg('class.outside'), 'conflict');
  return enrolment;
}

async function countStart(attempt: Attempt, context: Context): Promise<void> {
  const { around, record } = attempt;
  await around.admission?.starts.count({ learner: record.learner, address: addressOf(attempt, context) });
}

/** For what gives a sandbox to an attempt that may have none. */
function withPlace(attempt: Attempt, context: Context, work: () => Promise<void>): Promise<void> {
  const { admission, disk, store } = attempt.around;
  const address = addressOf(attempt, context);
  if (!attempt.site && attempt.record.status !== 'starting') {
    attempt.enrolment?.room.assertTakes(attempt.bundle.slug);
    disk?.assertRoom('resume', address);
  }
  store.snapshots.countTowards(attempt.record.id, address);
  return admission?.request(attempt, address, work) ?? work();
}

/** For an action that gives the attempt a new sandbox. Without `isSound`, it works only on a running one. */
function replacing(
  replace: (attempt: Attempt, stepId: string) => Promise<void>,
  isSound?: (attempt: Attempt, stepId: string) => boolean,
): Action {
  return async ({ attempt }, context) => {
    const step = await stepIn(context);
    await countStart(attempt, context);
    const work = (): Promise<void> => replace(attempt, step);
    // Asking for a place can pause another of the learner's sandboxes, which a refused request must not.
    await (isSound?.(attempt, step) ? withPlace(attempt, context, work) : work());
  };
}

/** As `replacing`, for an action that stores a solution and the way back from it. */
function solving(solve: (attempt: Attempt, stepId: string) => Promise<void>): Action {
  return (live, context, attempts) => {
    live.attempt.around.disk?.assertShare(addressOf(live.attempt, context));
    return replacing(solve)(live, context, attempts);
  };
}

function isReached(attempt: Attempt, stepId: string): boolean {
  const onward = stepsFrom(attempt, stepId);
  return attempt.record.stepId === null || onward.includes(attempt.record.stepId);
}

export const actions: Record<string, Action> = {
  check(live) {
    void live.attempt.runningSite;
    return live.rounds.trigger({ asked: true });
  },
  hint: ({ attempt }) => openHint(attempt),
  async reply({ attempt, rounds }, context) {
    const { question: id, reply } = await bodyOf(context, { question: z.string(), reply: replyText });
    const { step } = attempt;
    const question = step?.checks.find((check) => check.id === id)?.question;
    if (!step || !question) throw new Problem(msg('step.noQuestion', { id }), 'conflict');
    if (question.choices?.every((choice) => choice.id !== reply))
      throw new Problem(msg('step.noChoice', { reply }), 'bad-request');
    await attempt.updateStep(step.id, { replies: { ...attempt.stepRecord(step.id).replies, [id]: reply } });
    rounds.replied();
  },
  async file(live, context) {
    const replace = z.boolean().default(false);
    const file = await bodyOf(context, { path: line.max(1000), content: fileText, replace });
    await writeProjectFile(live.attempt, file);
    void live.rounds.trigger();
  },
  rewind: replacing(rewind, isReached),
  skip: solving(skip),
  solution: async ({ attempt }, context) => showSolution(attempt, await stepIn(context)),
  'solution/apply': solving(applySolution),
  undo: replacing(undoSolution, ({ record }, stepId) => record.undoable.includes(stepId)),
  async 'go-back'({ attempt }, context) {
    await countStart(attempt, context);
    await goBack(attempt);
  },
  async hand(live, context, attempts) {
    const { raised } = await bodyOf(context, { raised: z.boolean() });
    await setHand(attempts, enrolmentOf(live), raised);
  },
  async 'dismiss-message'(live, context, attempts) {
    const { message } = await bodyOf(context, { message: z.string() });
    await markRead(attempts, enrolmentOf(live), message);
  },
  'decline-rewind': (live) => void (enrolmentOf(live).rewindOffer = undefined),
  extend: ({ attempt }) => attempt.runningSite,
  end: ({ attempt }) =>
    attempt.around.admission?.leave(attempt, 'ended', REASONS.left) ?? stop(attempt, 'ended'),
  async resume({ attempt }, context) {
    if (!attempt.around.admission?.has(attempt)) await countStart(attempt, context);
    await withPlace(attempt, context, () => start(attempt));
  },
};
