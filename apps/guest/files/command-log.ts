import { takeRightWhile } from 'es-toolkit';
import type { Command } from '../../core/judge/command';

const MAX_COMMANDS = 1000;
const MAX_ARGUMENTS = 40;
const MAX_ARGUMENT_LENGTH = 300;
const MAX_TOTAL_LENGTH = 200_000;

/** Records are NUL-terminated fields: the number of arguments, the folder, the program, the arguments. */
export function parseCommandLog(log: string): Command[] {
  const fields = log.split('\0');
  const commands: Command[] = [];
  for (let at = 0; at < fields.length;) {
    // A full disk can cut a record short; pick up again at the next one.
    if (!/^\d{1,5}$/.test(fields[at] ?? '') || !fields[at + 1]?.startsWith('/')) {
      at += 1;
      continue;
    }
    const end = at + 3 + Number(fields[at]);
    commands.push(
      fields
        .slice(at + 2, Math.min(end, at + 3 + MAX_ARGUMENTS))
        .map((field) => field.slice(0, MAX_ARGUMENT_LENGTH)),
    );
    at = end;
  }
  let room = MAX_TOTAL_LENGTH;
  return takeRightWhile(commands.slice(-MAX_COMMANDS), (command) => (room -= command.join(' ').length) >= 0);
}
