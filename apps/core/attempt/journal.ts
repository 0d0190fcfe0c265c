/** What an attempt's journal keeps. Each belongs to the step that was current. */
export type Happening =
  /** The learner's own word, as typed at the prompt. */
  | { kind: 'command'; command: string; exitCode?: number; durationMs: number }
  | { kind: 'hint'; id: string }
  | { kind: 'solution'; applied: boolean }
  /** Ids of the guards that have just broken. */
  | { kind: 'damage'; guards: string[] }
  | { kind: 'pass' | 'skip' }
  /** The learner has been given a sandbox, or has none any more. The time between is no step's. */
  | { kind: 'arrival' | 'departure' }
  /** With `undo`, it took back that step's applied solution or skip. */
  | { kind: 'rewind'; to: string; undo?: boolean };

export interface JournalEntry {
  stepId: string | null;
  at: Date;
  happening: Happening;
}
