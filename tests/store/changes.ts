/** Changes an attempt's rows as the server does, without its actor. */
import { decide } from '../../apps/core/attempt/decide';
import { type AttemptEvent, LATER, type Write } from '../../apps/core/attempt/events';
import { type AttemptState, progressIn, type StepProgress } from '../../apps/core/attempt/state';
import { type Change, changeOf, rowOf, stateOf } from '../../apps/core/attempt/stored';
import type { Snapshot } from '../../apps/core/snapshot';
import type { Edit } from '../../apps/core/workbench/files';
import type { Store } from '../../apps/lab/store/store';

const sandbox = { id: 'sandbox', cloudId: 'cloud' };
const sandboxId = sandbox.id;

async function read(store: Store, id: string) {
  const stored = await store.attempts.get(id);
  if (!stored) throw new Error(`There is no attempt ${id}.`);
  const { lesson } = await store.lessons.get(stored.lessonHash);
  return {
    version: stored.version,
    state: stateOf(
      stored,
      lesson.steps.map((step) => step.id),
    ),
  };
}

type Parts = Partial<Omit<Change, 'row'>> & { row?: Partial<Change['row']> };

/** What is not given stays as it is. */
export async function changeWith(store: Store, id: string, { row, ...parts }: Parts) {
  const { version, state } = await read(store, id);
  const change: Change = { steps: {}, writes: [], journal: [], ...parts, row: { ...rowOf(state), ...row } };
  return { version: version + 1, change };
}

export async function commit(store: Store, id: string, parts: Parts) {
  const { version, change } = await changeWith(store, id, parts);
  await store.attempts.commit(id, version, change);
}

/** Decided as if it had a sandbox, and stored with the status that it had. */
export async function happen(store: Store, id: string, event: AttemptEvent) {
  const { state } = await read(store, id);
  const running: AttemptState = { ...state, phase: { is: 'running', sandbox }, present: true };
  const now = new Date();
  const decision = decide(running, event, now);
  const change = decision !== LATER && changeOf(running, decision, now);
  if (!change) throw new Error(`Nothing came of ${event.type}.`);
  const { status, sandboxId, cloudId } = rowOf(state);
  await commit(store, id, { ...change, row: { ...change.row, status, sandboxId, cloudId } });
}

export const update = (store: Store, id: string, row: Parts['row']) => commit(store, id, { row });

export const write = (store: Store, id: string, ...writes: Write[]) => commit(store, id, { writes });

export const updateStep = (store: Store, id: string, stepId: string, step: Partial<StepProgress>) =>
  commit(store, id, { steps: { [stepId]: { ...progressIn({ steps: {} }, stepId), ...step } } });

export const begin = (store: Store, id: string, stepId: string | null, snapshot: Snapshot) =>
  write(store, id, { kind: 'begin', stepId, snapshot });

export const save = (store: Store, id: string, stepId: string | null, snapshot: Snapshot) =>
  write(store, id, { kind: 'save', stepId, snapshot });

export const addEdit = (store: Store, id: string, seq: number, edit: Edit) =>
  write(store, id, { kind: 'edit', seq, edit });

export const pass = (store: Store, id: string, stepId: string, snapshot: Snapshot) =>
  happen(store, id, { type: 'passed', sandboxId, stepId, ahead: false, snapshot });

export const skip = (store: Store, id: string, stepId: string, work: Snapshot, solved: Snapshot) =>
  happen(store, id, { type: 'skip', sandboxId, stepId, work, solved });

export const rewind = (store: Store, id: string, stepId: string) =>
  happen(store, id, { type: 'rewind', stepId });

export async function undo(store: Store, id: string, stepId: string) {
  const point = await store.snapshots.undoPoint(id, stepId);
  if (!point) throw new Error(`There is no undo of ${stepId}.`);
  await happen(store, id, { type: 'undo', stepId, ...point });
}

export async function passedSteps(store: Store, id: string) {
  const { steps = {} } = (await store.attempts.get(id)) ?? {};
  return Object.keys(steps).filter((stepId) => steps[stepId]?.passedAt);
}
