import type { PackedWorld } from '../../core/guest-messages';

/** What one right answer does. The lists hold the ids of guards. */
export interface Played {
  /** Only in a step that has rules. */
  world?: PackedWorld;
  /** Broken in passing by the answer itself. */
  broken: string[];
  /** Broken by applying the plan that it leaves. */
  brokenByPlan: string[];
  /** Broken during its trials. */
  brokenInTrials: string[];
  /** It changes what the guards see more than the gateway notes. */
  unnoted?: boolean;
}

export interface References {
  /** The world at each baseline, by the id of its step. The lesson's own start is under the empty string. */
  starts: Record<string, PackedWorld>;
  /** By step id. A step is missing if its solution, or one before it, does not pass. */
  answers: Record<string, Played[]>;
}
