/** An attempt's state as the database keeps it, and the way back. */
import { isEqual, pickBy } from 'es-toolkit';
import type { Facts } from '../fields/facts';
import { fromStored, toStored } from '../messages/stored';
import type { JournalEntry } from './journal';
import type { Decision, Write } from './events';
import { type AttemptState, type Phase, progressIn, sandboxIn, type StepProgress } from './state';

export type AttemptStatus = 'starting' | 'ready' | 'failed' | 'expired' | 'ended' | 'paused';
/** With a sandbox, or waiting for one. */
export const ACTIVE: AttemptStatus[] = ['starting', 'ready'];

export interface AttemptRow {
  status: AttemptStatus;
  failure: string | null;
  notice: string | null;
  sandboxId: string | null;
  cloudId: string | null;
  stepId: string | null;
  entered: boolean;
  facts: Facts;
  finishedAt: Date | null;
  damage: string[];
}

export interface StoredAttempt extends AttemptRow, Pick<AttemptState, 'steps' | 'undoable'> {
  id: string;
  learner: string;
  /** Set if it was made in a class. */
  classId?: string;
  memberId: string | null;
  lessonHash: string;
  createdAt: Date;
  /** Of a learner's attempts at a lesson, the one chosen last is the one to continue. */
  chosenAt: Date;
  /** Of the last change that was stored. */
  version: number;
}

/** One transaction. */
export interface Change {
  row: AttemptRow;
  /** Those that differ. */
  steps: Record<string, StepProgress>;
  writes: Write[];
  journal: JournalEntry[];
}

export function statusOf(phase: Phase): AttemptStatus {
  switch (phase.is) {
    case 'stopped':
      return phase.status;
    case 'failed':
      return 'failed';
    case 'removing':
      return phase.then.status;
    case 'gone':
      return 'ended';
    default:
      return sandboxIn(phase) ? 'ready' : 'starting';
  }
}

export function rowOf({
  phase,
  notice,
  stepId,
  entered,
  facts,
  finishedAt,
  damage,
}: AttemptState): AttemptRow {
  const status = statusOf(phase);
  const sandbox = status === 'ready' ? sandboxIn(phase) : undefined;
  return {
    status,
    failure: phase.is === 'failed' ? toStored(phase.failure) : null,
    // A learner with a sandbox has seen it.
    notice: notice === null || sandbox ? null : toStored(notice),
    sandboxId: sandbox?.id ?? null,
    cloudId: sandbox?.cloudId ?? null,
    stepId,
    entered,
    facts,
    finishedAt,
    damage,
  };
}

function phaseOf({ status, failure, sandboxId: id, cloudId }: AttemptRow): Phase {
  if (status === 'failed') return { is: 'failed', failure: fromStored(failure ?? '') };
  if (status !== 'starting' && status !== 'ready') return { is: 'stopped', status };
  return status === 'ready' && id && cloudId
    ? { is: 'adopting', sandbox: { id, cloudId } }
    : { is: 'queued' };
}

/** `order` are the ids of its lesson's steps. */
export function stateOf(stored: StoredAttempt, order: string[]): AttemptState {
  const { stepId, entered, facts, steps, undoable, finishedAt, damage } = stored;
  const notice = stored.notice === null ? null : fromStored(stored.notice);
  const phase = phaseOf(stored);
  const present = phase.is === 'adopting';
  return {
    phase,
    starts: 0,
    present,
    order,
    stepId,
    entered,
    facts,
    steps,
    undoable,
    finishedAt,
    damage,
    notice,
  };
}

/** Nothing, if a decision changes only what lasts no longer than this server. */
export function changeOf(before: AttemptState, decision: Decision, at: Date): Change | undefined {
  const { state, writes = [], happened } = decision;
  if (state.phase.is === 'gone') return undefined;
  const row = rowOf(state);
  const steps = pickBy(state.steps, (step, id) => !isEqual(step, progressIn(before, id))) as Change['steps'];
  const journal: JournalEntry[] = happened ? [{ stepId: before.stepId, at, happening: happened }] : [];
  if (state.present !== before.present)
    journal.push({ stepId: state.stepId, at, happening: { kind: state.present ? 'arrival' : 'departure' } });
  const isSame = isEqual(row, rowOf(before)) && Object.keys(steps).length === 0;
  return isSame && writes.length + journal.length === 0 ? undefined : { row, steps, writes, journal };
}
