/** What an instructor sees of a class as it runs. A time in a number is in milliseconds, on the server's clock. */
import type { StepOutcome } from '../attempt/record';
import type { LessonSummary } from '../lesson/summary';
import type { ScreenCopy } from '../terminal/screen-copies';
import type { Debrief } from '../workbench/debrief';
import type { ClassHeading, ClassMessage } from './member-views';

export interface ClassSummary extends ClassHeading {
  code: string;
  /** Slugs, in order. */
  lessons: string[];
  size: number;
  solutions: boolean;
  memberCount: number;
}

/** What an instructor starts from. */
export interface Dashboard {
  email: string;
  /** Newest first. */
  classes: ClassSummary[];
  /** All that a class can be given. */
  lessons: (LessonSummary & { unlisted?: boolean })[];
}

export interface LearnerDebrief extends Debrief {
  name: string;
  title: string;
  language: string;
  finished: boolean;
}

/** What stands in a learner's way. Those with the same key are grouped. */
export interface Obstacle {
  key: string;
  kind: 'damage' | 'error' | 'check';
  /** An error's is plain text from the sandbox. The others' is the author's inline Markdown. */
  text: string;
}

/** Where a member is in one lesson. */
export interface Standing {
  attemptId: string;
  lesson: string;
  sandbox: 'queued' | 'starting' | 'running' | 'failed' | 'stopped';
  /** Null once finished. */
  stepId: string | null;
  stepSince: number;
  activeAt: number;
  /** By step id, like the next two, and over all their attempts at the lesson. */
  outcomes: Record<string, StepOutcome>;
  hints: Record<string, number>;
  /** How many times a guard broke. */
  damage: Record<string, number>;
  obstacles: Obstacle[];
  /** The step that a rewind has been offered to, until the learner answers. */
  rewindOffer?: string;
}

export const isActive = ({ sandbox }: Standing): boolean => sandbox !== 'stopped' && sandbox !== 'failed';

export interface BoardMember {
  id: string;
  name: string;
  handRaisedAt?: number;
  standings: Standing[];
}

export interface BoardLesson {
  slug: string;
  title: string;
  /** None, if the site no longer serves it. */
  steps: { id: string; title: string }[];
}

export interface Group extends Obstacle {
  lesson: string;
  /** Ids. */
  members: string[];
}

export interface WarmUpView {
  /** Those asked for, less those that members have taken. */
  wanted: number;
  ready: number;
  /** How many of them the host has room for. */
  possible: number;
  /** The lesson whose setup is being run ahead. */
  preparing?: string;
  /** The title of a lesson that cannot be set up. */
  failure?: string;
  until: number;
}

export interface Board {
  now: number;
  class: ClassSummary;
  /** The site's public address, if it was given one. */
  origin?: string;
  /** How many learners the host carries at once. */
  capacity?: number;
  lessons: BoardLesson[];
  /** In the order of joining. */
  members: BoardMember[];
  /** Of two or more, largest first. */
  groups: Group[];
  /** The latest, oldest first. */
  messages: (ClassMessage & { memberId?: string })[];
  warmUp?: WarmUpView;
}

export interface WatchView {
  /** One for each of the terminal's tabs, and none without a sandbox. */
  screens: ScreenCopy[];
  /** Why there is no screen, although there is a sandbox. */
  trouble?: string;
  /** Only with a sandbox. */
  expiresInMs?: number;
}
