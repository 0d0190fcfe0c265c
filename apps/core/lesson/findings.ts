import type { Path } from '../fields/facts';

/** An error keeps its file from being used. With a warning, learners still get the lesson. */
export type Severity = 'error' | 'warning';

/** A problem at a setting of a lesson or a translation. */
export interface Finding {
  path: Path;
  message: string;
  /** By default an error. */
  severity?: Severity;
  /** The words at fault, where the setting is a long text. */
  quote?: string;
  /** How many times the text has those words before the place that is meant. */
  skip?: number;
}

/** In the draft of a lesson that has errors, stands for a text that is missing or is not text. */
export const UNREADABLE = '';

export function isWithin(path: Path, outer: Path): boolean {
  return outer.every((part, at) => path[at] === part);
}
