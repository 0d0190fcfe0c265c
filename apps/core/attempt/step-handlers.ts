/** How an attempt's work and progress change. */
import { difference, mapValues, union, zip } from 'es-toolkit';
import { msg } from '../messages/message';
import type { Snapshot } from '../snapshot';
import { type Decision, type Handlers, LATER, type StepEvents, type Write } from './events';
import { type AttemptState, progressIn, type StepProgress } from './state';
import { assertRuns, isPassing, outdated, refuse, restarted } from './transitions';

/** A command names its step, since one that passes just before a click must not cost the next. */
function assertAt(state: AttemptState, stepId: string): void {
  if (state.stepId !== stepId) refuse(msg('step.notCurrent'));
}

/** A last save waits for an edit or a setup that is under way, so those still count while it is saving. */
function assertHolds({ phase }: AttemptState, sandboxId: string): void {
  if ((phase.is !== 'running' && phase.is !== 'saving') || phase.sandbox.id !== sandboxId) outdated();
}

function withStep(state: AttemptState, stepId: string, change: Partial<StepProgress>): AttemptState {
  return { ...state, steps: { ...state.steps, [stepId]: { ...progressIn(state, stepId), ...change } } };
}

function onward(state: AttemptState, from: string, now: Date): AttemptState {
  const stepId = state.order[state.order.indexOf(from) + 1] ?? null;
  const finishedAt = stepId ? state.finishedAt : now;
  return { ...state, stepId, entered: false, notice: null, damage: [], finishedAt };
}

function stepsFrom({ order }: AttemptState, stepId: string): string[] {
  return order.includes(stepId) ? order.slice(order.indexOf(stepId)) : [];
}

/** Forgets the passes, skips and replies from that step on. */
function backAt(state: AttemptState, stepId: string): AttemptState {
  const reopened = stepsFrom(state, stepId);
  const steps = mapValues(state.steps, (step, id) =>
    reopened.includes(id) ? { ...step, passedAt: null, skipped: false, replies: {} } : step,
  );
  const undoable = state.undoable.filter((id) => !reopened.includes(id));
  return { ...state, stepId, entered: false, notice: null, damage: [], steps, undoable };
}

/** Keeps the learner's own work, and starts `next` in a new sandbox. */
function solved(
  state: AttemptState,
  next: AttemptState,
  stepId: string,
  work: Snapshot,
  last: Write,
): Decision {
  // A second undo would replace the one that holds the learner's own work.
  if (state.undoable.includes(stepId)) refuse(msg('solution.applied'));
  const undo = { replies: progressIn(state, stepId).replies, finishedAt: state.finishedAt };
  return {
    ...restarted({ ...next, notice: null, undoable: union(state.undoable, [stepId]) }),
    writes: [{ kind: 'keep-undo', stepId, snapshot: work, ...undo }, { kind: 'drop-edits' }, last],
  };
}

/** The same step if it is still there, or else the one after the last that was reached. */
export function placeIn(order: string[], current: string | null, reached: string[]): string | null {
  if (current !== null && order.includes(current)) return current;
  return order[order.findLastIndex((id) => reached.includes(id)) + 1] ?? null;
}

/** Pairs of old and new id, where a new id stands in the place of one that is gone. */
export function renamesIn(before: string[], now: string[]): [string, string][] {
  return zip(before, now).filter(([from, to]) => from && to && !now.includes(from) && !before.includes(to));
}

export const stepHandlers: Handlers<StepEvents> = {
  entered(state, { sandboxId, stepId, facts }) {
    assertHolds(state, sandboxId);
    assertAt(state, stepId);
    return { state: { ...state, entered: true, facts } };
  },

  judged(state, { sandboxId, stepId, damage }) {
    assertRuns(state, sandboxId);
    assertAt(state, stepId);
    const guards = difference(damage, state.damage);
    return { state: { ...state, damage }, happened: guards.length ? { kind: 'damage', guards } : undefined };
  },

  passed(state, { sandboxId, stepId, ahead, snapshot }, now) {
    assertRuns(state, sandboxId);
    assertAt(state, stepId);
    const next = onward(withStep(state, stepId, { passedAt: now, ahead, skipped: false }), stepId, now);
    const writes: Write[] = [
      { kind: 'begin', stepId: next.stepId, snapshot },
      // Not at a save in the middle of a step, which a slow round's older snapshot can still replace.
      { kind: 'drop-edits', upTo: snapshot.manifest.lastEdit ?? 0 },
    ];
    return { state: next, writes, happened: { kind: 'pass' } };
  },

  autosaved(state, { sandboxId, stepId, entered, snapshot }) {
    assertRuns(state, sandboxId);
    if (state.stepId !== stepId || state.entered !== entered) outdated();
    return { state, writes: [{ kind: 'save', stepId, snapshot }] };
  },

  edited(state, { sandboxId, seq, edit }) {
    assertHolds(state, sandboxId);
    return { state, writes: [{ kind: 'edit', seq, edit }] };
  },

  'edits-saved'(state, { sandboxId, upTo }) {
    assertRuns(state, sandboxId);
    return { state, writes: [{ kind: 'drop-edits', upTo }] };
  },

  hint(state, { stepId, hints }) {
    assertAt(state, stepId);
    const opened = progressIn(state, stepId).hints;
    const id = hints.find((hint) => !opened.includes(hint)) ?? refuse(msg('step.noHints'));
    return { state: withStep(state, stepId, { hints: [...opened, id] }), happened: { kind: 'hint', id } };
  },

  reply(state, { stepId, question, reply }) {
    assertAt(state, stepId);
    const replies = { ...progressIn(state, stepId).replies, [question]: reply };
    return { state: withStep(state, stepId, { replies }) };
  },

  'show-solution'(state, { stepId }) {
    assertAt(state, stepId);
    if (progressIn(state, stepId).solutionShown) return { state };
    const happened = { kind: 'solution', applied: false } as const;
    return { state: withStep(state, stepId, { solutionShown: true }), happened };
  },

  // The step then passes by its own checks, in the new sandbox's first round.
  'apply-solution'(state, { sandboxId, stepId, work, solved: snapshot, replies }) {
    assertRuns(state, sandboxId);
    assertAt(state, stepId);
    const next = withStep(state, stepId, { replies });
    return {
      ...solved(state, next, stepId, work, { kind: 'save', stepId, snapshot }),
      happened: { kind: 'solution', applied: true },
    };
  },

  skip(state, { sandboxId, stepId, work, solved: snapshot }, now) {
    assertRuns(state, sandboxId);
    assertAt(state, stepId);
    const next = onward(withStep(state, stepId, { skipped: true }), stepId, now);
    return {
      ...solved(state, next, stepId, work, { kind: 'begin', stepId: next.stepId, snapshot }),
      happened: { kind: 'skip' },
    };
  },

  undo(state, { stepId, replies, finishedAt }) {
    if (!state.undoable.includes(stepId)) refuse(msg('solution.noUndo'));
    if (isPassing(state.phase)) return LATER;
    return {
      ...restarted(withStep({ ...backAt(state, stepId), finishedAt }, stepId, { replies })),
      writes: [{ kind: 'back-to-undo', stepId }, { kind: 'drop-edits' }],
      happened: { kind: 'rewind', to: stepId, undo: true },
    };
  },

  rewind(state, { stepId }) {
    const [step, ...later] = stepsFrom(state, stepId);
    const isReached = state.stepId === null || [step, ...later].includes(state.stepId);
    if (!step || !isReached) refuse(msg('step.notReached'));
    if (isPassing(state.phase)) return LATER;
    return {
      ...restarted(backAt(state, stepId)),
      writes: [{ kind: 'back-to-start', stepId, later }, { kind: 'drop-edits' }],
      happened: { kind: 'rewind', to: stepId },
    };
  },

  revised(state, { bundle }) {
    const order = bundle.lesson.steps.map(({ id }) => id);
    const { order: before, stepId: from, phase } = state;
    const reached = from === null ? before : before.slice(0, before.indexOf(from) + 1);
    const renames = renamesIn(before, order).filter(([id]) => id !== from && reached.includes(id));
    const passed = Object.keys(state.steps).filter((id) => progressIn(state, id).passedAt);
    const to = placeIn(order, from, [...reached, ...passed, ...renames.map(([, id]) => id)]);
    const moves = to === from ? renames : [...renames, [from, to] as const];
    const writes = moves.map(([from, to]): Write => ({ kind: 'move-step', from, to }));
    if (to === from) return { state: { ...state, order }, writes };
    // A step that was only renamed has had its setup.
    const entered = state.entered && from !== null && !before.includes(to ?? '');
    const moved = { ...state, order, stepId: to, entered, notice: null };
    // A start under way is filling its sandbox for the step that was left.
    return phase.is === 'starting' ? { ...restarted(moved), writes } : { state: moved, writes };
  },
};
