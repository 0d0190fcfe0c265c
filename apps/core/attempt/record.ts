/** The one reading of the journal. The catalog, the board, the report, the gradebook and the debrief all show this. */
import { countBy, dropWhile, sortBy, sumBy, union } from 'es-toolkit';
import type { Happening, JournalEntry } from './journal';
import type { StepProgress } from './state';

/** A longer silence is a break, and does not count as time spent. */
export const BREAK_MINUTES = 30;

/** `solution`: passed after its solution was seen, or the files that a skip leaves. */
export type StepOutcome = 'alone' | 'solution' | 'skipped';

/** All that is stored of how an attempt went. */
export interface History {
  createdAt: Date;
  stepId: string | null;
  /** It has a sandbox now, so its time runs on. */
  isRunning: boolean;
  steps: Record<string, StepProgress>;
  /** Oldest first. Without its commands, only the time is wrong. */
  journal: JournalEntry[];
}

export interface StepRecord {
  /** The first pass decides it, and nothing afterwards changes it. */
  outcome?: StepOutcome;
  /** They saw the solution, or skipped, before that pass. Neither an undo nor starting over takes that back. */
  helped: boolean;
  /** Ids of those opened before that pass. */
  hints: string[];
  /** How many times a guard broke. */
  damage: number;
  /** Up to the end of the attempt that first passed it. */
  spentMs: number;
}

/** By id, of the steps that were reached, in that order. */
export type LessonRecord = Map<string, StepRecord>;

export interface Result extends Record<StepOutcome, number>, Pick<StepRecord, 'damage' | 'spentMs'> {
  hints: number;
}

/** Without a time, it is known only from the step's progress. */
export type Entry = Omit<JournalEntry, 'at'> & { at?: Date };

export const hasPassed = ({ outcome }: StepRecord): boolean => outcome === 'alone' || outcome === 'solution';

/** What a step's progress shows to have happened, but a journal that has expired or was cut does not tell. */
function untold(stepId: string, progress: StepProgress, journal: JournalEntry[]): Entry[] {
  const told = journal.filter((entry) => entry.stepId === stepId).map(({ happening }) => happening);
  const lacks = (kind: Happening['kind']): boolean => told.every((happening) => happening.kind !== kind);
  const { hints, solutionShown, skipped, passedAt } = progress;
  const entries: Entry[] = hints
    .filter((id) => !told.some((happening) => happening.kind === 'hint' && happening.id === id))
    .map((id) => ({ stepId, happening: { kind: 'hint', id } }));
  if (solutionShown && lacks('solution'))
    entries.push({ stepId, happening: { kind: 'solution', applied: false } });
  if (skipped && lacks('skip')) entries.push({ stepId, happening: { kind: 'skip' } });
  if (passedAt && lacks('pass')) entries.push({ stepId, at: passedAt, happening: { kind: 'pass' } });
  return entries;
}

/** The journal, after what it lacks. A guard that breaks again before the work has moved on or back is one incident. */
export function entriesOf({ steps, journal }: History): Entry[] {
  let broken: string[] = [];
  /** By step, what was broken in the work that an undo brings back. */
  const setAside = new Map<string | null, string[]>();
  const once = (entry: JournalEntry): JournalEntry | [] => {
    const { happening } = entry;
    if (happening.kind === 'skip' || (happening.kind === 'solution' && happening.applied))
      setAside.set(entry.stepId, broken);
    if (happening.kind === 'pass' || happening.kind === 'skip') broken = [];
    if (happening.kind === 'rewind') broken = (happening.undo && setAside.get(happening.to)) || [];
    if (happening.kind !== 'damage') return entry;
    const guards = happening.guards.filter((id) => !broken.includes(id));
    broken = [...broken, ...guards];
    return guards.length > 0 ? { ...entry, happening: { kind: 'damage', guards } } : [];
  };
  const lacking = Object.entries(steps).flatMap(([id, progress]) => untold(id, progress, journal));
  return [...lacking, ...journal.flatMap(once)];
}

/** The time up to each entry is spent on that entry's step. */
function timeByStep(
  { createdAt, stepId, isRunning }: History,
  entries: Entry[],
  now: Date,
): [string, number][] {
  const timed = entries.flatMap(({ at, stepId, happening }) =>
    at ? [{ at, stepId, kind: happening.kind }] : [],
  );
  const spent: [string, number][] = [];
  let last = createdAt;
  let isAway = false;
  for (const entry of [
    ...sortBy(timed, ['at']),
    ...(isRunning ? [{ at: now, stepId, kind: undefined }] : []),
  ]) {
    const gap = Math.max(0, entry.at.getTime() - last.getTime());
    const counts = !isAway && entry.kind !== 'arrival' && gap <= BREAK_MINUTES * 60_000;
    if (counts && entry.stepId !== null) spent.push([entry.stepId, gap]);
    if (entry.kind === 'arrival' || entry.kind === 'departure') isAway = entry.kind === 'departure';
    last = entry.at;
  }
  return spent;
}

/** Of one learner's attempts at one lesson. All at once, since they can go back to an older one with what a newer one showed. */
export function recordOf(histories: History[], now: Date): LessonRecord {
  const record: LessonRecord = new Map();
  const at = (stepId: string): StepRecord => {
    const step = record.get(stepId) ?? { helped: false, hints: [], damage: 0, spentMs: 0 };
    record.set(stepId, step);
    return step;
  };
  const told = histories.map((history) => ({ history, entries: entriesOf(history) }));
  const all = told.flatMap(({ history, entries }) =>
    entries.map((entry) => ({ ...entry, history, at: entry.at ?? history.createdAt })),
  );
  const passedIn = new Map<string, History>();
  let skips: { stepId: string; history: History }[] = [];
  for (const { stepId, happening, history } of sortBy(all, ['at'])) {
    if (happening.kind === 'rewind') {
      // Going back takes back that attempt's skips from there on.
      const reopened = dropWhile([...record.keys()], (id) => id !== happening.to);
      skips = skips.filter((skip) => skip.history !== history || !reopened.includes(skip.stepId));
    }
    if (stepId === null) continue;
    const step = at(stepId);
    if (happening.kind === 'damage') step.damage += happening.guards.length;
    if (hasPassed(step)) continue;
    if (happening.kind === 'hint') step.hints = union(step.hints, [happening.id]);
    if (happening.kind === 'solution' || happening.kind === 'skip') step.helped = true;
    if (happening.kind === 'skip') skips.push({ stepId, history });
    if (happening.kind !== 'pass') continue;
    step.outcome = step.helped ? 'solution' : 'alone';
    passedIn.set(stepId, history);
  }
  for (const { stepId } of skips) at(stepId).outcome ??= 'skipped';
  for (const { history, entries } of told) {
    if (history.stepId !== null) at(history.stepId);
    for (const [stepId, ms] of timeByStep(history, entries, now))
      if (history.createdAt <= (passedIn.get(stepId) ?? history).createdAt) at(stepId).spentMs += ms;
  }
  return record;
}

/** The sums of some steps' records. */
export function resultOf(steps: StepRecord[]): Result {
  const { alone = 0, solution = 0, skipped = 0 } = countBy(steps, ({ outcome }) => outcome ?? 'none');
  return {
    alone,
    solution,
    skipped,
    hints: sumBy(steps, ({ hints }) => hints.length),
    damage: sumBy(steps, ({ damage }) => damage),
    spentMs: sumBy(steps, ({ spentMs }) => spentMs),
  };
}

/** When the learner came to their step, or came back to it. */
export function stepBegan({ createdAt, stepId, journal }: History): Date {
  const isBeginning = (entry: JournalEntry): boolean =>
    entry.stepId !== stepId || entry.happening.kind === 'arrival';
  return journal.findLast(isBeginning)?.at ?? createdAt;
}
