/** How a class went. Each count is of members, unless it says otherwise. */
import type { Result, StepOutcome } from '../attempt/record';

export interface StepReport extends Record<StepOutcome, number> {
  id: string;
  title: string;
  reached: number;
  /** Among those who passed it. */
  medianMs?: number;
  /** Those who opened a hint. */
  hinted: number;
  /** Hints opened, by them all. */
  hints: number;
  /** Commonest first. `goal` is inline Markdown. */
  misses: { id: string; goal: string; guard: boolean; members: number }[];
}

export interface LessonFigures {
  slug: string;
  title: string;
  started: number;
  finished: number;
  steps: StepReport[];
}

/** One member's, in one lesson, over all their attempts. The counts are of steps. */
export interface Grade extends Result {
  /** Once every step is behind them, the least of their outcomes. */
  result: StepOutcome | 'unfinished' | 'not-started';
  /** Ids, oldest first. */
  attempts: string[];
}

export interface ClassReport {
  lessons: LessonFigures[];
  /** By name. Each has a grade for each lesson, in order. */
  members: { id: string; name: string; grades: Grade[] }[];
}
