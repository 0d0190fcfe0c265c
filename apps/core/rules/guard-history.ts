/** Judges a guard at each moment that the gateway noted, so that a break between two rounds is seen. */
import { mapValues } from 'es-toolkit';
import { cloudCallKey, type CloudReply } from '../evidence/documents';
import { judge } from '../judge/judge';
import type { Observer } from '../evidence/observer';
import { Blocked } from '../evidence/outcome';
import type { Note } from '../evidence/trail';
import type { Condition } from '../checks/conditions';
import type { Outcome } from '../verdict';
import { blame, type TimedCommand } from './acts';

function unnoted(): never {
  throw new Blocked('Only what the cloud answered was noted.');
}

/** How the guard first missed after the write numbered `since`, with the call that did it as the diagnostic. */
export async function firstBreak(
  guard: Condition,
  { notes, since, commands }: { notes: Note[]; since: number; commands: TimedCommand[] },
  present: Observer,
): Promise<Outcome | null> {
  const answers: Record<string, CloudReply> = {};
  const past: Observer = {
    ...(mapValues({ ...present }, () => unnoted) as Record<keyof Observer, () => never>),
    cloud: (call) => answers[cloudCallKey(call)] ?? unnoted(),
  };
  for (const note of notes) {
    Object.assign(answers, note.answers);
    const outcome = note.seq > since ? await judge(guard, past) : undefined;
    if (outcome?.status === 'misses') return { ...outcome, diagnostic: blame(note.write, commands) };
  }
  return null;
}
