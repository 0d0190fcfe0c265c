import type { MembershipSummary, MembershipView } from './classes/member-views';
import type { Article, ArticleSummary, AttemptView, LessonView, PreviewView } from './views';
import type { LessonSummary, Progress } from './lesson/summary';

export const LEARNER_COOKIE = 'tfgarden_learner';
/** Where the server leaves the nonce that a page's scripts must carry. */
export const NONCE_HEADER = 'x-tfgarden-nonce';

export interface Visitor {
  /** The value of their learner's cookie. */
  cookie?: string;
  /** Best first. */
  languages: string[];
}

/** All that a page may ask of the lab for one visitor. What is not theirs is undefined, as if it did not exist. */
export interface Services {
  lessons(): LessonSummary[];
  lesson(slug: string): LessonView | undefined;
  /** By slug. */
  progress(): Promise<Record<string, Progress>>;
  attempt(id: string): Promise<AttemptView | undefined>;
  memberships(): Promise<MembershipSummary[]>;
  membership(id: string): Promise<MembershipView | undefined>;
  classLesson(id: string, slug: string): Promise<LessonView | undefined>;
  articles(): ArticleSummary[];
  article(name: string): Article | undefined;
  /** Only under `serve --watch`. Without a slug, of every lesson. */
  preview(slug?: string): PreviewView | undefined;
  /** What is still being set up before sandboxes can start, if anything. */
  preparing(): string | undefined;
}

// Next.js bundles its own copy of this module, so a module variable would not be shared.
export const lent = globalThis as { tfgardenServices?: (visitor: Visitor) => Services };
