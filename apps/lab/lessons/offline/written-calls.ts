/** Finds module calls in text that cannot be parsed: a script that writes code, or code that is broken on purpose. */
import type { Entry } from './module';

export interface WrittenCall {
  /** Its `text` is the source. */
  at: Entry;
  constraint?: string;
}

/** A shell's quoting may put backslashes before the quotes. */
const setting = (name: string): RegExp =>
  new RegExp(String.raw`(?<=^|\W|\\n)${name}\s{0,40}=\s{0,40}\\{0,3}"([^"\\\n]{1,500})\\{0,3}"`, 'g');
const SOURCE = setting('source');
const VERSION = setting('version');
const MODULE_HEADER = /(\b|\\n)module(\s+\\*"?[\w-]+\\*"?)?\s*$/;
/** How far from a source its block is sought, in characters. */
const REACH = 5000;
const MAX_CALLS = 200;

/** The text from a place as far as the brace that ends its block, without the blocks inside. */
function restOfBlock(text: string, from: number, step: 1 | -1): { own: string; edge?: number } {
  const [inward, outward] = step === 1 ? '{}' : '}{';
  let own = '';
  for (let at = from, depth = 0; text[at] !== undefined && Math.abs(at - from) < REACH; at += step) {
    const sign = text[at];
    if (sign === outward && depth === 0) return { own, edge: at };
    if (sign === inward || sign === outward) depth += sign === inward ? 1 : -1;
    else if (depth === 0) own = step === 1 ? own + sign : sign + own;
  }
  return { own };
}

export function writtenCalls(file: string, whole: string): WrittenCall[] {
  const text = whole.replaceAll(/^[ \t]*(#|\/\/).*/gm, '');
  return [...text.matchAll(SOURCE)].slice(0, MAX_CALLS).flatMap(({ 1: source = '', index }) => {
    const before = restOfBlock(text, index - 1, -1);
    const { edge } = before;
    if (source.includes('$')) return [];
    if (edge !== undefined && !MODULE_HEADER.test(text.slice(Math.max(0, edge - 200), edge))) return [];
    const lines = text.slice(0, index).split('\n');
    // With no block around it, it is what a command such as sed puts into one.
    const around =
      edge === undefined
        ? (text.slice(index).split('\n', 1)[0] ?? '')
        : before.own + restOfBlock(text, index, 1).own;
    const constraint = [...around.matchAll(VERSION)][0]?.[1];
    const place = { file, line: lines.length, column: (lines.at(-1)?.length ?? 0) + 1 };
    const at = { name: 'source', ...place, text: source, children: [] };
    return { at, constraint: constraint?.includes('$') ? undefined : constraint };
  });
}
