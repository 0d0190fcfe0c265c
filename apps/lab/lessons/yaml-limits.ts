/** Limits that refuse a runaway file before the work of reading it is done. */
import { CST, Lexer, Parser } from 'yaml';
import { MAX_STEPS } from '../../core/lesson/schema';

const MAX_DEPTH = 40;
/** A long step has about 400 tokens and 100 values. */
const MAX_TOKENS = 100_000;
const MAX_VALUES = 20_000;

export const TOO_DEEP = `Settings may nest at most ${MAX_DEPTH} deep, and an alias cannot hold itself.`;
const SPLIT_IT = `Split the lesson, which may have at most ${MAX_STEPS} steps.`;

export function limitInText(text: string): { offset: number; message: string } | undefined {
  const parser = new Parser();
  let tokens = 0;
  for (const token of new Lexer().lex(text)) {
    // Each escape can be an error of its own.
    tokens += CST.tokenType(token) === 'double-quoted-scalar' ? token.split('\\').length : 1;
    const { offset } = parser;
    if (tokens > MAX_TOKENS)
      return { offset, message: `The file is over the limit of 100,000 YAML tokens. ${SPLIT_IT}` };
    Array.from(parser.next(token));
    // The stack also holds the document and a scalar. `limitInData` has the exact count.
    if (parser.stack.length > 2 * MAX_DEPTH) return { offset, message: TOO_DEEP };
  }
  return undefined;
}

/** Counts what an alias holds at each of its uses. */
export function limitInData(data: unknown): string | undefined {
  let level = [data];
  let values = 0;
  for (let depth = 0; level.length > 0; depth++) {
    if (depth > MAX_DEPTH) return TOO_DEEP;
    const next: unknown[] = [];
    for (const value of level) {
      const inner = typeof value === 'object' ? Object.values(value ?? {}) : [];
      values += inner.length;
      if (values > MAX_VALUES)
        return `The file is over the limit of 20,000 values, with aliases expanded. ${SPLIT_IT}`;
      next.push(...inner);
    }
    level = next;
  }
  return undefined;
}
