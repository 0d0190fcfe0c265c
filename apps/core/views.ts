/** What pages and the JSON API see. Fields marked Markdown come from the lesson's author. */
import type { Verdict } from './verdict';

export interface LessonSummary {
  slug: string;
  title: string;
  summary: string;
  language: string;
  topic: string;
  minutes: number;
  stepCount: number;
}

export interface Recap {
  /** Markdown. */
  text: string;
  commands: { command: string; purpose: string }[];
  concepts: { name: string; text: string }[];
}

export interface LessonView extends LessonSummary {
  /** Markdown. */
  story: string;
  sandbox: { engine: 'terraform' | 'opentofu'; clouds: string[]; project: string; idleMinutes: number };
  /** Each body is Markdown. */
  steps: { id: string; title: string; body: string }[];
  recap: Recap;
  reading: { title: string; url: string }[];
}

export interface Progress {
  /** The learner's newest attempt at the lesson. */
  attemptId: string;
  passedSteps: number;
  /** Whether that attempt has a sandbox now. */
  running: boolean;
  /** Whether any attempt reached the end. */
  finished: boolean;
}

export type SandboxView =
  | { state: 'starting'; stage: string }
  /** `id` changes with each new sandbox, and the terminal must then connect anew. */
  | { state: 'ready'; id: string; expiresInMs: number }
  | { state: 'failed'; reason: string }
  /** `paused`: the server was shut down. All three can be resumed from saved work. */
  | { state: 'expired' | 'ended' | 'paused' };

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
  state: 'passed' | 'current' | 'ahead';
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
}

export interface AttemptView {
  id: string;
  /** Grows with each view sent, so that a late reply never replaces a newer view. */
  revision: number;
  lesson: LessonView;
  sandbox: SandboxView;
  steps: StepView[];
  finished: boolean;
  /** What the running round is doing, in plain text. */
  checking?: string;
  /** The latest verdict on the current step; never `pass`, since a pass moves on. */
  verdict?: Verdict & {
    /** The learner has not asked and has changed nothing yet: show the ticks, fold the messages. */
    quiet: boolean;
  };
  /** Plain text about something that happened to the sandbox, such as a restore. */
  notice?: string;
}

export interface ApiError {
  error: { code: string; message: string };
}
