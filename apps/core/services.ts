import type { AttemptView, LessonSummary, LessonView, Progress } from './views';

export const LEARNER_COOKIE = 'tfgarden_learner';

/** All that pages may ask of the lab. `cookie` is the value of the learner's cookie. */
export interface Services {
  lessons(): LessonSummary[];
  lesson(slug: string): LessonView | undefined;
  /** By slug. */
  progress(cookie: string | undefined): Promise<Record<string, Progress>>;
  /** Undefined for a stranger, as for an attempt that does not exist. */
  attempt(cookie: string | undefined, id: string): Promise<AttemptView | undefined>;
  /** What is still being set up before sandboxes can start, if anything. */
  preparing(): string | undefined;
}

// Next.js bundles its own copy of this module, so a module variable would not be shared.
const holder = globalThis as { tfgardenServices?: Services };

export function provideServices(services: Services): void {
  holder.tfgardenServices = services;
}

export function services(): Services {
  if (!holder.tfgardenServices) throw new Error('These pages are served by `tfgarden serve`.');
  return holder.tfgardenServices;
}
