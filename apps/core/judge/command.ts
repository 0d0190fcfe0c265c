import type { Leaves } from '../lesson/conditions';
import type { Outcome } from '../verdict';
import { matchesWildcard } from './address';
import { outcome } from './outcome';

/** A program's name and the arguments that it really got, after the shell's expansions. */
export type Command = string[];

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

type Check = Leaves['command'];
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

function expectationOf(check: Check): string {
  const { without, after, last } = check;
  let run = spelt(check);
  if (without) run = `${run}, without ${without.join(' / ')}`;
  if (after) run = `${run}, after your last ${spelt(after)}`;
  return last ? `your last run of its kind was ${run}` : `you ran ${run}`;
}

export function judgeCommand(check: Check, commands: Command[]): Outcome {
  const { program, without = [], after, last } = check;
  const expected = expectationOf(check);
  const start = after ? commands.findLastIndex((command) => isRun(after, command)) : -1;
  if (after && start < 0) return outcome(false, expected, `you have not run ${spelt(after)}`);
  const runs = commands.slice(start + 1).filter((command) => isRun(check, command));
  const match = (last ? runs.slice(-1) : runs).find(
    (command) => !without.some((argument) => hasArguments(command.slice(1), [argument])),
  );
  if (match) return outcome(true, expected, `you ran ${match.join(' ')}`);
  // A run that only had an argument too many says more than whatever came last.
  const nearest = runs.at(-1);
  if (nearest) return outcome(false, expected, `you ran ${nearest.join(' ')}`);
  const latest = commands.findLast((command) => isOf(program, command));
  return outcome(
    false,
    expected,
    latest ? `your last was: ${latest.join(' ')}` : `you have not run ${program}`,
  );
}
