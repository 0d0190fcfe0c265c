/** How a finished attempt went. Times are ISO 8601. */
import type { Changes, SolutionView } from './solution';

export type Moment = {
  /** Absent for what an attempt did before it had a journal. A command's is when it was typed. */
  at?: string;
} & (
  | { kind: 'command'; command: string; exitCode?: number; durationMs: number }
  /** `text` is Markdown. */
  | { kind: 'hint'; text: string }
  | { kind: 'solution'; applied: boolean }
  /** The guards' messages, in inline Markdown. */
  | { kind: 'damage'; messages: string[] }
  | { kind: 'pass' | 'skip' | 'undo' }
  /** `to` is a step's title. */
  | { kind: 'rewind'; to: string }
);

export interface StepDebrief {
  id: string;
  title: string;
  /** `ahead`: by a later step's checks. `solution`: after its solution was seen. `open`: not yet, which only an instructor is shown. */
  outcome: 'passed' | 'ahead' | 'solution' | 'skipped' | 'open';
  /** The work that passed it is the reference solution's. */
  applied?: true;
  spentMs: number;
  /** Oldest first, with what a rewind has since undone. */
  moments: Moment[];
  /** The reference solution's commands. Empty if there are only questions, or a class hides it. */
  solution: string;
  replies?: SolutionView['replies'];
}

export interface Totals {
  spentMs: number;
  commands: number;
  failures: number;
  /** Those opened before their step first passed. */
  hints: number;
  /** The number of steps passed after their solution was seen, or still open with it seen. */
  solutions: number;
  /** The number of steps that were skipped, and never passed. */
  skips: number;
  rewinds: number;
  /** The number of times that a guard broke. */
  damage: number;
}

export interface Debrief {
  startedAt: string;
  finishedAt: string;
  /** `partial`: its oldest entries were dropped, or it began late. `none`: the attempt is older than journals. */
  journal: 'whole' | 'partial' | 'none';
  totals: Totals;
  steps: StepDebrief[];
  /** The attempt's class hides the reference solutions. */
  solutionsHidden?: true;
}

/** By step id. A step is absent when there is nothing to compare, as after a skip. */
export type StepChanges = Record<string, Changes | undefined>;

export function hasFailed(moment: Moment): boolean {
  return moment.kind === 'command' && Boolean(moment.exitCode);
}
