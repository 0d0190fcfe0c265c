import type { RefinementCtx } from 'zod';
import type { Command } from '../evidence/observer';
import { LOGGED_PROGRAMS } from '../fields/programs';
import { msg, type Text } from '../messages/message';
import type { Outcome } from '../verdict';
import { matchesWildcard } from '../evidence/address';
import { outcome } from '../evidence/outcome';
import { type CheckKind, type CheckOf, withFields } from './kind';

function wordsApart({ program, args }: { program: string; args: string[] }, context: RefinementCtx): void {
  if (!['terraform', 'aws', 'az'].includes(program) || !/^[a-z0-9-]+ /.test(args[0] ?? '')) return;
  const message = 'Give each word as an item of its own, such as [state, show]';
  context.addIssue({ code: 'custom', path: ['args'], message });
}

const schemas = withFields(({ z, needs, text }) => {
  const run = {
    program: z.enum(LOGGED_PROGRAMS).describe('`terraform` also stands for `tofu`.'),
    args: z
      .array(z.string())
      .default([])
      .describe('Words in this order and flags in any, among others; `*` stands for any characters.'),
  };

  const check = z
    .strictObject({
      ...run,
      without: z
        .array(text.regex(/^[^\s=]+(=.*)?$/, 'Give one word or flag an item, such as -lock=false'))
        .min(1)
        .optional()
        .describe('A run with any one of these words or flags does not count.'),
      after: z
        .strictObject(run)
        .superRefine(wordsApart)
        .optional()
        .describe('Only what came after the last run of this command counts. It must have been run.'),
      last: z.literal(true).optional().describe('Only the last run with `args` counts.'),
    })
    .superRefine(wordsApart)
    .superRefine(needs(['last'], ['without']))
    .describe('The learner ran a command. It paces a step, and proves nothing.');
  return { check };
});
type Check = CheckOf<typeof schemas>;

/** `--out=x`, `-out=x` and `-out x` come to the same two tokens. */
function tokensOf(argument: string): string[] {
  const [, flag, value] = /^-{1,2}([^=]+)(?:=(.*))?$/s.exec(argument) ?? [];
  if (flag === undefined) return [argument];
  return value === undefined ? [`-${flag}`] : [`-${flag}`, value];
}

function hasArguments(args: string[], patterns: string[]): boolean {
  const tokens = args.flatMap(tokensOf);
  if (tokens.includes('-help') || tokens.includes('-h')) return false;
  const isValue = args.flatMap((argument) => tokensOf(argument).map((_, index) => index > 0));
  let wordsFrom = 0;
  return patterns.every((pattern, index) => {
    // `plan -out=apply` is no apply.
    const mayBeValue = patterns[index - 1]?.startsWith('-');
    const run = tokensOf(pattern);
    const isFlag = pattern.startsWith('-');
    const at = tokens.findIndex(
      (_, start) =>
        (isFlag || start >= wordsFrom) &&
        (mayBeValue || !isValue[start]) &&
        start + run.length <= tokens.length &&
        run.every((token, offset) => matchesWildcard(token, tokens[start + offset] ?? '')),
    );
    if (!isFlag) wordsFrom = at + 1;
    return at >= 0;
  });
}

type Wanted = Pick<Check, 'program' | 'args'>;

function isOf(program: string, [name]: Command): boolean {
  return (name === 'tofu' ? 'terraform' : name) === program;
}

function isRun({ program, args }: Wanted, command: Command): boolean {
  return isOf(program, command) && hasArguments(command.slice(1), args);
}

function spelt({ program, args }: Wanted): string {
  return [program, ...args].join(' ');
}

function expectationOf(check: Check): Text {
  const { without, after, last } = check;
  let run: Text = spelt(check);
  if (without) run = msg('run.without', { command: run, flags: without.join(' / ') });
  if (after) run = msg('run.after', { run, other: spelt(after) });
  return last ? msg('expected.lastRun', { run }) : msg('statement.ran', { run });
}

export function judgeCommand(check: Check, commands: Command[]): Outcome {
  const { program, without = [], after, last } = check;
  const expected = expectationOf(check);
  const start = after ? commands.findLastIndex((command) => isRun(after, command)) : -1;
  if (after && start < 0) return outcome(false, expected, msg('actual.notRun', { program: spelt(after) }));
  const runs = commands.slice(start + 1).filter((command) => isRun(check, command));
  const match = (last ? runs.slice(-1) : runs).find(
    (command) => !without.some((argument) => hasArguments(command.slice(1), [argument])),
  );
  if (match) return outcome(true, expected, msg('statement.ran', { run: match.join(' ') }));
  // A run that only had an argument too many says more than whatever came last.
  const nearest = runs.at(-1);
  if (nearest) return outcome(false, expected, msg('statement.ran', { run: nearest.join(' ') }));
  const latest = commands.findLast((command) => isOf(program, command));
  return outcome(
    false,
    expected,
    latest ? msg('actual.lastRun', { command: latest.join(' ') }) : msg('actual.notRun', { program }),
  );
}

export const command: CheckKind<typeof schemas> = {
  schemas,
  needs: () => ({ commands: true }),
  judge: (check, observer) => judgeCommand(check, observer.commands()),
};
