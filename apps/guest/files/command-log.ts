import { takeRightWhile } from 'es-toolkit';
import { LOGGED_PROGRAMS } from '../../core/fields/programs';
import type { TimedCommand } from '../../core/rules/acts';

const PROGRAMS: string[] = [...LOGGED_PROGRAMS, 'tofu', 'answer'];
const MAX_COMMANDS = 1000;
const MAX_ARGUMENTS = 40;
const MAX_ARGUMENT_LENGTH = 300;
const MAX_TOTAL_LENGTH = 200_000;

/** The count may be joined to the end of a record that was cut short, so it is the longest ending that fits. */
function countIn(field: string, available: number): number | undefined {
  const digits = /\d+$/.exec(field.slice(-5))?.[0] ?? '';
  return [...digits]
    .map((_, from) => digits.slice(from))
    .filter((ending) => ending === String(Number(ending)))
    .map(Number)
    .find((count) => count <= available);
}

/**
 * Records are NUL-terminated fields: the number of arguments, the folder, the program, the arguments.
 * A field `@TIME` before them says when the command began.
 * A full disk can cut one short, so each is found by its first three fields and not by the one before it.
 */
export function parseCommandLog(log: string): TimedCommand[] {
  const fields = log.split('\0').slice(0, -1);
  const starts = [...fields.keys()].filter(
    (at) =>
      PROGRAMS.includes(fields[at + 2] ?? '') &&
      fields[at + 1]?.startsWith('/') &&
      /\d$/.test(fields[at] ?? ''),
  );
  const commands = starts.flatMap((at, index): TimedCommand[] => {
    const count = countIn(fields[at] ?? '', (starts[index + 1] ?? fields.length) - at - 3);
    if (count === undefined) return [];
    const command = fields.slice(at + 2, at + 3 + Math.min(count, MAX_ARGUMENTS));
    const startedAt = Number(/@(\d{13})$/.exec(fields[at - 1] ?? '')?.[1] ?? 0);
    return [{ command: command.map((field) => field.slice(0, MAX_ARGUMENT_LENGTH)), startedAt }];
  });
  let room = MAX_TOTAL_LENGTH;
  return takeRightWhile(
    commands.slice(-MAX_COMMANDS),
    ({ command }) => (room -= command.join(' ').length) >= 0,
  );
}
