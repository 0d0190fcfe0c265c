import pLimit from 'p-limit';
import { messageOf } from '../../core/problem';
import type { Happening } from '../../core/attempt/journal';
import type { Attempt } from '../attempts/attempt';
import type { JournalEntry } from '../store/journal-store';

export const LONGEST_COMMAND = 2000;
/** A program can print prompt marks faster than they can be stored. */
const MOST_WAITING = 100;

/** PostgreSQL's JSON holds neither NUL nor half of a surrogate pair, which the cut itself may leave. */
export function storable(command: string): string {
  const cut = command.length > LONGEST_COMMAND ? `${command.slice(0, LONGEST_COMMAND)}…` : command;
  return cut.replaceAll(/[\0\p{Cs}]/gu, '\uFFFD');
}

/** Stores what happens in an attempt, in order, and behind the learner's back: nothing waits for it or fails with it. */
export class Journal {
  private readonly writing = pLimit(1);
  /** When the latest steps were passed, oldest first. */
  private passes: Pick<JournalEntry, 'stepId' | 'at'>[] = [];

  constructor(private readonly attempt: Attempt) {
    attempt.on('happened', (happening) => this.note(happening));
  }

  /** Resolves once all that has happened so far is stored. */
  written(): Promise<void> {
    return this.writing(() => undefined);
  }

  private note(happening: Happening): void {
    const entry = { stepId: this.attempt.record.stepId, at: new Date(), happening };
    if (happening.kind === 'pass') this.passes.push(entry);
    if (happening.kind === 'rewind') this.passes = [];
    if (happening.kind === 'command') {
      // A command that outlasts the pass that it earned belongs to the step in which it was typed.
      const typedAt = entry.at.getTime() - happening.durationMs;
      entry.stepId = this.passes.find(({ at }) => at.getTime() > typedAt)?.stepId ?? entry.stepId;
      entry.happening = { ...happening, command: storable(happening.command) };
      if (entry.stepId === null || this.writing.pendingCount >= MOST_WAITING) return;
    }
    const { around, record } = this.attempt;
    this.writing(() => around.store.journal.add(record.id, entry)).catch((error) =>
      around.log(`An entry of a journal was not stored: ${messageOf(error)}`),
    );
  }
}
