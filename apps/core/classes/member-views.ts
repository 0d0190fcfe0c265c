/** What a learner sees of a class. Times are ISO 8601. */
import type { LessonSummary, Progress } from '../lesson/summary';

export type ClassState = 'upcoming' | 'open' | 'closed';

export interface ClassHeading {
  id: string;
  name: string;
  state: ClassState;
  opensAt?: string;
  closesAt?: string;
}

/** For whoever has the code. */
export interface Invitation extends ClassHeading {
  lessonCount: number;
  full: boolean;
  /** The name under which this browser has joined already. */
  joinedAs?: string;
}

export interface ClassMessage {
  id: string;
  /** Plain text. */
  text: string;
  sentAt: string;
  toAll: boolean;
}

export interface MembershipSummary extends ClassHeading {
  memberName: string;
  /** Slugs. */
  lessons: string[];
}

export interface MembershipView extends ClassHeading {
  memberName: string;
  lessons: LessonSummary[];
  /** By slug, of the attempts made in the class. */
  progress: Record<string, Progress>;
  /** Oldest first. */
  messages: ClassMessage[];
}

/** What a class shows a member on each of its pages. */
export interface MemberNotes {
  id: string;
  name: string;
  handRaised: boolean;
  /** The latest that are not dismissed, oldest first. */
  messages: ClassMessage[];
}

export interface MemberEvents extends MemberNotes {
  /** Changes when their `MembershipView` may have. */
  revision: string;
  /** Only in the last one: they were removed, or the class was deleted. */
  removed?: true;
}

/** What a class adds to an attempt's view. */
export interface EnrolmentView extends MemberNotes {
  /** Why the class gives this lesson no new sandbox just now. */
  refusal?: string;
  /** Whether solutions can be seen, and steps skipped. */
  solutions: boolean;
  /** The instructor has the terminal and the files open. */
  watched: boolean;
  /** The id of the step whose start the instructor suggests going back to. */
  rewindOffer?: string;
}
