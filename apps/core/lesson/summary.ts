import type { Lesson } from './schema';

/** What readers see of a lesson. Fields marked Markdown come from its author. */
export interface LessonSummary {
  slug: string;
  title: string;
  summary: string;
  language: string;
  topic: string;
  /** The topic before translation. */
  topicKey?: string;
  minutes: number;
  stepCount: number;
  /** The slugs of its prerequisites, served or not. */
  after?: string[];
}

export type Recap = NonNullable<Lesson['recap']>;

/** What a lesson says for itself, in one language. */
export interface LessonText extends LessonSummary {
  /** Markdown. */
  story: string;
  sandbox: Omit<Lesson['sandbox'], 'provider_cache'> & { project: string; idleMinutes: number };
  /** Each body is Markdown. */
  steps: { id: string; title: string; body: string }[];
  recap: Recap;
  reading: Lesson['reading'];
}

export interface Progress {
  /** The attempt that the learner would continue. */
  attemptId: string;
  passedSteps: number;
  /** Whether that attempt has a sandbox now. */
  running: boolean;
  /** Whether any attempt reached the end. */
  finished: boolean;
  /** How many steps were skipped, and never passed. */
  skippedSteps?: number;
}
