/** All that an attempt's next step depends on. Only `decide` makes a new one. */
import type { Facts } from '../fields/facts';
import type { Text } from '../messages/message';

export interface SandboxRef {
  readonly id: string;
  /** The emulator's process. Another one has lost what this one held. */
  readonly cloudId: string;
}

export interface Stop {
  status: 'expired' | 'ended' | 'paused';
  /** Why, when it was neither the learner nor idleness. */
  reason?: 'displaced' | 'gone' | 'left' | 'life';
}

/** What follows a save. */
export type Sequel = Stop | { status: 'starting'; cause: 'recovered' | 'upgraded' };

export type Phase =
  | { is: 'stopped'; status: Stop['status'] }
  | { is: 'failed'; failure: Text }
  /** Its lease is not granted yet. */
  | { is: 'queued' }
  /** `start` tells this start's reports from those of one that was given up. */
  | { is: 'starting'; start: number }
  /** An earlier server left this sandbox running. */
  | { is: 'adopting'; sandbox: SandboxRef }
  /** An outage broke a start, or the adoption of `sandbox`. It keeps its lease, and is tried again. */
  | { is: 'interrupted'; sandbox?: SandboxRef }
  | { is: 'running'; sandbox: SandboxRef }
  | { is: 'saving'; sandbox: SandboxRef; then: Sequel }
  /** The work is stored, and the sandbox is being removed. */
  | { is: 'removing'; sandbox: SandboxRef; then: Sequel }
  /** This server is done with it. One that has moved is as it was, for whichever server loads it next. */
  | { is: 'gone'; why: 'moved' | 'erased' };

export interface StepProgress {
  hints: string[];
  replies: Record<string, string>;
  passedAt: Date | null;
  /** Whether it last passed by a later step's checks. */
  ahead: boolean;
  /** Whether the learner last left it by skipping. */
  skipped: boolean;
  solutionShown: boolean;
}

export interface AttemptState {
  phase: Phase;
  /** How many starts this server has begun for it. */
  starts: number;
  /** From a sandbox's start until the attempt stops. A replacement of the sandbox is no absence. */
  present: boolean;
  /** Ids of the lesson's steps. */
  order: string[];
  /** Null once every step is behind. */
  stepId: string | null;
  /** Whether the step's hidden setup has run, and its facts are taken. */
  entered: boolean;
  facts: Facts;
  steps: Record<string, StepProgress>;
  /** Ids of the steps whose applied solution or skip can be taken back. */
  undoable: string[];
  finishedAt: Date | null;
  /** Ids of the guards that the step's last verdict found broken. */
  damage: string[];
  /** What the learner must be told, such as that a save fell short. */
  notice: Text | null;
}

const UNTOUCHED: StepProgress = {
  hints: [],
  replies: {},
  passedAt: null,
  ahead: false,
  skipped: false,
  solutionShown: false,
};

export function progressIn({ steps }: Pick<AttemptState, 'steps'>, stepId: string): StepProgress {
  return Object.hasOwn(steps, stepId) ? (steps[stepId] as StepProgress) : UNTOUCHED;
}

/** Whether it takes up a place on the host, or a turn in the queue for one. */
export function needsLease({ is }: Phase): boolean {
  return is !== 'stopped' && is !== 'failed' && is !== 'gone';
}

export function isStopping(phase: Phase): boolean {
  return 'then' in phase && phase.then.status !== 'starting';
}

export function sandboxIn(phase: Phase): SandboxRef | undefined {
  return 'sandbox' in phase ? phase.sandbox : undefined;
}

/** It has reached the end, even if it was rewound since. */
export const hasDebrief = ({ stepId, finishedAt }: Pick<AttemptState, 'stepId' | 'finishedAt'>): boolean =>
  !stepId || finishedAt !== null;
