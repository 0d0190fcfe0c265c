import fc from 'fast-check';
import { expect, test } from 'vitest';
import { PromptTracker } from './prompt-tracker';

const runs = { seed: 133, numRuns: 500 };

/** What the tracker meets, from one prompt to the next, and how many commands end on the way. */
const turns: Record<string, { ends: number; marked: string[]; unmarked?: string[] }> = {
  bareEnter: { ends: 0, marked: ['keys \r', 'mark A'], unmarked: ['keys \r', 'sees line-editor'] },
  cancelledLine: {
    ends: 0,
    marked: ['keys ls', 'keys \x03', 'mark A'],
    unmarked: ['keys ls', 'keys \x03', 'sees line-editor'],
  },
  quickCommand: {
    ends: 1,
    marked: ['keys ls', 'keys \r', 'mark C', 'mark D;0', 'mark A'],
    unmarked: ['keys ls', 'keys \r', 'sees waiting-shell'],
  },
  commandThatAsks: {
    ends: 1,
    marked: ['keys apply\r', 'mark C', 'sees program', 'keys yes\r', 'sees program', 'mark A'],
    unmarked: ['keys apply\r', 'sees program', 'keys yes\r', 'sees program', 'sees line-editor'],
  },
  typedAhead: { ends: 1, marked: ['mark C', 'mark A'], unmarked: ['sees program', 'sees line-editor'] },
  hardOnEnter: {
    ends: 1,
    marked: ['keys \r', 'keys ls', 'mark A', 'keys \r', 'mark C', 'mark A'],
    unmarked: ['keys \r', 'keys ls', 'keys \r', 'sees line-editor'],
  },
  comment: { ends: 0, marked: ['keys # note\r', 'mark A'] },
  readBuiltin: { ends: 1, marked: ['keys read\r', 'mark C', 'sees waiting-shell', 'keys x\r', 'mark A'] },
  twoLines: {
    ends: 1,
    marked: ['keys echo "\r', 'mark A;k=s', 'sees line-editor', 'keys "\r', 'mark C', 'mark A'],
  },
  pastedBlock: { ends: 1, marked: ['keys \x1b[200~a\rb\x1b[201~', 'keys \r', 'mark C', 'mark C', 'mark A'] },
};

function tracked() {
  const seen = { starts: 0, ends: 0 };
  const tracker = new PromptTracker({ onStart: () => seen.starts++, onEnd: () => seen.ends++ });
  const play = (...events: string[]) => {
    for (const event of events) {
      const method = { keys: 'input', mark: 'mark', sees: 'observe' }[event.slice(0, 4)] as 'input';
      tracker[method](event.slice(5));
    }
  };
  return { tracker, seen, play };
}

test.each(['marked', 'unmarked'] as const)(
  'in a %s shell, each command ends once, at its last event',
  (shell) => {
    const possible = Object.values(turns).flatMap(({ ends, [shell]: events }) =>
      events ? [{ ends, events }] : [],
    );
    fc.assert(
      fc.property(fc.array(fc.constantFrom(...possible)), (session) => {
        const { tracker, seen, play } = tracked();
        play(shell === 'marked' ? 'mark A' : 'sees line-editor');
        for (const { ends, events } of session) {
          const before = seen.ends;
          play(...events.slice(0, -1));
          expect([seen.ends, tracker.atFreshPrompt]).toEqual([before, false]);
          play(...events.slice(-1));
          expect([seen.ends, tracker.phase]).toEqual([before + ends, 'prompt']);
          expect(tracker.atFreshPrompt).toBe(shell === 'marked');
        }
      }),
      runs,
    );
  },
);

test('whatever came before, the kernel has the last word, and nothing ends that did not start', () => {
  const known = Object.values(turns).flatMap(({ marked }) => marked);
  const event = fc.oneof(
    fc.constantFrom(...known),
    fc.string().map((data) => `mark ${data}`),
  );
  fc.assert(
    fc.property(fc.array(event, { maxLength: 40, size: 'max' }), (events) => {
      const { tracker, seen, play } = tracked();
      play(...events, 'sees program');
      expect(tracker.atPrompt).toBe(false);
      play('sees line-editor');
      expect(tracker.atPrompt).toBe(true);
      expect(seen.ends).toBeLessThanOrEqual(seen.starts);
    }),
    runs,
  );
});

test('line breaks in a paste submit nothing, wherever it is cut', () => {
  const paste = '\x1b[200~one\rtwo\r\x1b[201~';
  for (let size = 1; size <= paste.length; size++) {
    const { tracker, play } = tracked();
    play('mark A');
    for (let at = 0; at < paste.length; at += size) tracker.input(paste.slice(at, at + size));
    expect(tracker.phase).toBe('prompt');
    play('keys \r');
    expect(tracker.phase).toBe('submitted');
  }
});

test('entering and leaving a shell without marks each end a command', () => {
  const { seen, play } = tracked();
  play('mark A', 'keys sh\r', 'mark C', 'sees line-editor', 'keys exit\r', 'mark A');
  expect(seen.ends).toBe(2);
});
