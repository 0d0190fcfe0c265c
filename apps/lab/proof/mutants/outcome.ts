/** What became of a mutant. */
import { createTwoFilesPatch } from 'diff';
import { edited } from '../../../core/mutants/edits';
import type { Mutant } from '../../../core/mutants/messages';
import { isRule } from '../../../core/lesson/rule-ids';
import type { Verdict } from '../../../core/verdict';

/**
 * `stopped-by-rules`: every check of the author's held, so it would survive with the rules off.
 * `stopped-before-trial`: the same, but that a trial had yet to run.
 */
export type Fate =
  | 'stopped'
  | 'stopped-by-rules'
  | 'stopped-before-trial'
  | 'survived'
  | 'passed'
  | 'refused'
  | 'error'
  | 'discarded';

export function isWrong({ fate }: { fate: Fate }): boolean {
  return fate === 'survived' || fate === 'refused';
}

export function fateOf(harmful: boolean, { kind, checks, guards }: Verdict): Fate {
  if (kind === 'error' || kind === 'busy') return 'error';
  if (!harmful) return kind === 'pass' ? 'passed' : 'refused';
  if (kind === 'pass') return 'survived';
  const against = [...guards, ...checks]
    // A rule that misses in a trial makes the trial miss.
    .flatMap((result) => (result.parts?.some(({ status }) => status !== 'holds') ? result.parts : [result]))
    .filter(({ status }) => status !== 'holds');
  const authors = against.filter(({ id }) => !isRule(id));
  if (authors.length === against.length || authors.some(({ status }) => status !== 'waiting'))
    return 'stopped';
  return authors.length > 0 ? 'stopped-before-trial' : 'stopped-by-rules';
}

export function diffOf({ edits, replace }: Mutant, files: Record<string, string>): string {
  const textOf = (path: string): string => (Object.hasOwn(files, path) && files[path]) || '';
  const patches = Object.entries(edited(edits, textOf)).map(([path, text]) => {
    const [from, to] = [textOf(path) ? `a/${path}` : '/dev/null', text ? `b/${path}` : '/dev/null'];
    const patch = createTwoFilesPatch(from, to, textOf(path), text, undefined, undefined, { context: 3 });
    return patch.replace(/^=+\n/, '');
  });
  return replace ? `terraform apply -replace='${replace}'\n` : patches.join('');
}
