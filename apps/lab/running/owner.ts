import type { EventEmitter } from 'node:events';
import type { AttemptEvent, Transition } from '../../core/attempt/events';
import type { AttemptState } from '../../core/attempt/state';
import type { Bundle } from '../../core/lesson/bundle';
import type { Step } from '../../core/lesson/schema';
import type { CommandEnd } from '../../core/terminal/messages';
import type { Verdict } from '../../core/verdict';
import type { Pace } from '../admission/pace';

/** All that a feature can listen to. */
export interface AttemptEvents {
  /** Its pages have something new to show. */
  change: [];
  transition: [Transition];
  /** A round has judged the current step. One that failed has no duration. */
  round: [verdict: Verdict, ms?: number];
  /** The learner can forge this and the next. */
  command: [NonNullable<CommandEnd['ran']>];
  /** What a command printed. */
  output: [string];
}

/** What a sandbox knows of its attempt. */
export interface Owner extends EventEmitter<AttemptEvents> {
  readonly id: string;
  readonly state: AttemptState;
  readonly bundle: Bundle;
  readonly step: Step | undefined;
  /** Of its rounds, whichever sandbox they are in. */
  readonly pace: Pace;
  send(event: AttemptEvent): Promise<void>;
  changed(): void;
  log(message: string): void;
}
