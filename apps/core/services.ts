import type { MembershipSummary, MembershipView } from './classes/member-views';
import type { Article, ArticleSummary, AttemptView, LessonView, PreviewView } from './views';
import type { LessonSummary, Progress } from './lesson/summary';

export const LEARNER_COOKIE = 'tfgarden_learner';
/** Where the server leaves the nonce that a page's scripts must carry. */
export const NONCE_HEADER = 'x-tfgarden-nonce';

/**
 * All that pages may ask of the lab. `cookie` is the value of the learner's cookie, and `languages` are
 * the reader's, best first.
 */
export interface Services {
  lessons(languages?: string[]): LessonSummary[];
  lesson(slug: string, languages?: string[]): LessonView | undefined;
  /** By slug. */
  progress(cookie: string | undefined): Promise<Record<string, Progress>>;
  /** Undefined for a stranger, as for an attempt that does not exist. */
  attempt(cookie: string | undefined, id: string, languages?: string[]): Promise<AttemptView | undefined>;
  memberships(cookie: string | undefined): Promise<MembershipSummary[]>;
  /** Undefined for anyone but a member. */
  membership(
    cookie: string | undefined,
    id: string,
    languages?: string[],
  ): Promise<MembershipView | undefined>;
  classLesson(
    cookie: string | undefined,
    id: string,
    slug: string,
    languages?: string[],
  ): Promise<LessonView | undefined>;
  articles(): ArticleSummary[];
  article(name: string): Article | undefined;
  /** Only under `serve --watch`. Without a slug, of every lesson. */
  preview(slug?: string): PreviewView | undefined;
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
