import pLimit from 'p-limit';
import type { JournalEntry } from '../../core/attempt/journal';
import { messageOf } from '../../core/problem';
import type { Owner } from '../running/owner';
import type { JournalStore } from '../store/journal-store';

export const LONGEST_COMMAND = 2000;
/** A program can print prompt marks faster than they can be stored. */
const MOST_WAITING = 100;

/** PostgreSQL's JSON holds neither NUL nor half of a surrogate pair, which the cut itself may leave. */
export function storable(command: string): string {
  const cut = command.length > LONGEST_COMMAND ? `${command.slice(0, LONGEST_COMMAND)}…` : command;
  return cut.replaceAll(/[\0\p{Cs}]/gu, '\uFFFD');
}

/** Adds the learners' commands to their journals, behind their backs: nothing waits for that or fails with it. */
export class Journal {
  private readonly writes = new Set<Promise<void>>();

  constructor(private readonly store: Pick<JournalStore, 'addCommand' | 'trim'>) {}

  /** Resolves once all that has been typed so far is stored. */
  async written(): Promise<void> {
    await Promise.all(this.writes);
  }

  follow(attempt: Pick<Owner, 'id' | 'state' | 'on' | 'log'>): void {
    const inOrder = pLimit(1);
    const write = (work: () => Promise<void>): void => {
      const writing = inOrder(work)
        .catch((error) => attempt.log(`An entry of a journal was not stored: ${messageOf(error)}`))
        .finally(() => this.writes.delete(writing));
      this.writes.add(writing);
    };
    /** Of the latest steps, oldest first. */
    let passes: JournalEntry[] = [];
    attempt.on('transition', ({ journal }) => {
      for (const entry of journal) {
        if (entry.happening.kind === 'pass') passes.push(entry);
        if (entry.happening.kind === 'rewind') passes = [];
        if (entry.happening.kind === 'departure') write(() => this.store.trim(attempt.id, 'others'));
      }
    });
    attempt.on('command', (ran) => {
      const at = new Date();
      // A command that outlasts the pass that it earned belongs to the step in which it was typed.
      const typedAt = at.getTime() - ran.durationMs;
      const stepId = passes.find((pass) => pass.at.getTime() > typedAt)?.stepId ?? attempt.state.stepId;
      if (stepId === null || inOrder.pendingCount >= MOST_WAITING) return;
      const happening = { kind: 'command', ...ran, command: storable(ran.command) } as const;
      write(() => this.store.addCommand(attempt.id, { stepId, at, happening }));
    });
  }
}
