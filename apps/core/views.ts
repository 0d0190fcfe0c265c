/** What pages and the JSON API see. Fields marked Markdown come from the lesson's author. */
import type { LessonSummary, LessonText } from './lesson/summary';
import type { EnrolmentView } from './classes/member-views';
import type { ViewName } from './lesson/schema';
import type { Trouble } from './trouble';
import type { Verdict } from './verdict';
import type { SolutionView } from './workbench/solution';

export interface LessonView extends LessonText {
  /** Those that it can be read in. The one that it was written in comes first. */
  languages: string[];
  /** The address of each picture in the texts that are shown, by its path in the lesson. */
  pictures: Record<string, string>;
  /** Only lessons that this site serves. */
  prerequisites: LessonSummary[];
  next: LessonSummary[];
}

export interface ArticleSummary {
  name: string;
  title: string;
  /** Inline Markdown. */
  summary: string;
}

export interface Article extends ArticleSummary {
  /** Markdown. */
  body: string;
}

export interface LessonReport {
  slug: string;
  /** Its files, as they are now, do not load. */
  broken: boolean;
  /** Some version of it is served. */
  playable: boolean;
  problems: { file: string; line: number; column: number; message: string; severity?: string }[];
}

/** What an author is told under `serve --watch`. */
export interface PreviewView {
  /** Changes with any lesson. */
  version: string;
  folder: string;
  /** Only those with problems. */
  lessons: LessonReport[];
}

/** A part of a lesson that only a new attempt takes on. */
export type Outdated = 'files' | 'setup' | 'sandbox';

export interface QueueView {
  /** From 1. It can grow, since addresses take turns. */
  position: number;
  length: number;
}

export type SandboxView =
  /** `queue` is there while every sandbox is in use, and the attempt waits for one. */
  | { state: 'starting'; stage: string; queue?: QueueView }
  /**
   * `id` changes with each new sandbox, and the terminal must then connect anew.
   * `final`: the countdown is to the end of the sandbox's whole life, so no activity restarts it.
   */
  | { state: 'ready'; id: string; expiresInMs: number; final?: true }
  | { state: 'failed'; reason: string }
  /** `paused`: the server was shut down, unless `reason` says otherwise. All three can be resumed from saved work. */
  | { state: 'expired' | 'ended' | 'paused'; reason?: string };

export interface QuestionView {
  id: string;
  /** Markdown. */
  prompt: string;
  /** Absent for a short answer. Each text is inline Markdown. */
  choices?: { id: string; text: string }[];
  reply?: string;
}

export interface StepView {
  id: string;
  title: string;
  /** Markdown. */
  body: string;
  state: 'passed' | 'skipped' | 'current' | 'ahead';
  /** Markdown, once passed by its own checks. */
  success?: string;
  /** It passed because the learner had already met a later step's checks. */
  passedAhead?: boolean;
  /** What the checks want, to show before any verdict. Inline Markdown. */
  goals: { id: string; goal: string }[];
  questions: QuestionView[];
  /** Those opened so far, in Markdown. */
  hints: { id: string; text: string }[];
  hintsLeft: number;
  /** A hint about what the terminal just showed is waiting, and is the next to open. */
  hintOffered: boolean;
  /** The words in the terminal that the offered hint is about. */
  hintAbout?: string;
  /** The hints are used up, and the solution can be asked for. */
  solutionOffered: boolean;
  /** Once it has been asked for. */
  solution?: SolutionView;
  /** Its solution was applied, or it was skipped, and the work from just before is kept. */
  undoable: boolean;
}

export interface AttemptView {
  id: string;
  /** Grows with each view sent, so that a late reply never replaces a newer view. */
  revision: number;
  lesson: LessonView;
  sandbox: SandboxView;
  steps: StepView[];
  /** It is past its last step now. */
  finished: boolean;
  /** It has been, even if it was rewound since. */
  hasDebrief: boolean;
  /** What the running round is doing, in plain text. */
  checking?: string;
  /** The latest verdict on the current step; never `pass`, since a pass moves on. */
  verdict?: Verdict<string> & {
    /** The learner has not asked and has changed nothing yet: show the ticks, fold the messages. */
    quiet: boolean;
  };
  /** Changes whenever the learner's files or cloud may have, and so when a view of them is worth fetching again. */
  workRevision: number;
  /** The views that the lesson still holds back, each with the id of the step that opens it. */
  heldViews: Partial<Record<ViewName, string>>;
  /** When the work was last saved in the middle of this step, in ISO 8601. */
  savedAt?: string;
  /** Plain text about something that happened to the sandbox, such as a restore. */
  notice?: string;
  /** The limit that the running sandbox has run into. */
  trouble?: Trouble;
  /** Only if it was made in a class. */
  class?: EnrolmentView;
  /** Only in the last view on a socket: the attempt is deleted, with the learner's data or with its class. */
  erased?: true;
  /** Only under `serve --watch`. `removed`: the lesson's folder is gone. */
  preview?: PreviewView & { outdated: Outdated[]; removed: boolean };
}

export interface ApiError {
  error: { code: string; message: string };
}
