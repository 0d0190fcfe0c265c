/** The sizing rule of docs/scale.md. */
import { clamp } from 'es-toolkit';

const SANDBOX_BYTES = 270 * 2 ** 20;
/** For the server, its database and the page cache of the images' programs. */
const HOST_BYTES = 3 * 2 ** 30;
const LEARNERS_PER_CORE = 20;
/** The most that the host's queue runs, and so the most that can want a throwaway at once. */
const JOBS_PER_CORE = 4;
const SANDBOXES_PER_KEPT_COPY = 16;
/** The one in which a lesson's references are made. */
export const BACKGROUND_SANDBOXES = 1;

export interface Machine {
  memoryBytes: number;
  cores: number;
}

export interface Sizing {
  /** Of every kind. Spares fill only what the others leave. */
  sandboxes: number;
  learners: number;
  /** How many copies of learners' work may run at once, for solutions, skips and debriefs. */
  copies: number;
}

/** `capacity` is the operator's, and is believed even where the rule would allow less. */
export function sizingOf({ memoryBytes, cores }: Machine, capacity?: number): Sizing {
  const fitting = Math.floor((memoryBytes - HOST_BYTES) / SANDBOX_BYTES);
  const free = fitting - BACKGROUND_SANDBOXES;
  // Room that no learner can take, so that a full host can still show a solution.
  const kept = clamp(Math.floor(fitting / SANDBOXES_PER_KEPT_COPY), 1, cores);
  const learners = capacity ?? clamp(free - kept, 1, cores * LEARNERS_PER_CORE);
  const copies = clamp(free - learners, kept, cores * JOBS_PER_CORE);
  return { sandboxes: Math.max(fitting, learners + copies + BACKGROUND_SANDBOXES), learners, copies };
}
