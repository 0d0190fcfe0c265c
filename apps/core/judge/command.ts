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

export function judgeCommand({ program, args }: Leaves['command'], commands: Command[]): Outcome {
  const runs = commands.filter(([name]) => (name === 'tofu' ? 'terraform' : name) === program);
  const match = runs.find((command) => hasArguments(command.slice(1), args));
  const last = runs.at(-1);
  const otherwise = last ? `your last was: ${last.join(' ')}` : `you have not run ${program}`;
  return outcome(
    match !== undefined,
    `you ran ${[program, ...args].join(' ')}`,
    match ? `you ran ${match.join(' ')}` : otherwise,
  );
}
