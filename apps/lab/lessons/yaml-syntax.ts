/** Parses YAML, and reads past the syntax error that authors make most. */
import { type Document, LineCounter, parseDocument } from 'yaml';
import type { Placed } from './problems';
import { syntaxProblems } from './yaml-errors';
import { limitInText } from './yaml-limits';

export interface Syntax {
  /** Only if it says what its author meant, whatever the problems. */
  document?: Document;
  text: string;
  problems: Placed[];
  at(offset: number, message: string): Placed;
}

const SETTING_WITH_TEXT = /^( *(?:- +)?[a-z_]+: +)((?:\{\{|[^{|>\s]).*)$/;

function placer(text: string): Syntax['at'] {
  const lines = new LineCounter();
  for (let start = 0; start >= 0; start = text.indexOf('\n', start) + 1 || -1) lines.addNewLine(start);
  return (offset, message) => {
    const { line, col } = lines.linePos(offset);
    return { line, column: col, message, severity: 'error' };
  };
}

function parse(text: string): Required<Syntax> {
  // The library's own test for repeated keys takes quadratic time, and does not name the key.
  const document = parseDocument(text, { prettyErrors: false, merge: true, uniqueKeys: false });
  const at = placer(text);
  return { document, text, at, problems: syntaxProblems(document, text, at) };
}

export function readSyntax(source: string): Syntax {
  // YAML counts a lone carriage return as a line break, and the library does not.
  const text = source.replaceAll(/\r\n?/g, '\n');
  const limit = limitInText(text);
  if (limit) {
    const at = placer(text);
    return { text, at, problems: [at(limit.offset, limit.message)] };
  }
  const read = parse(text);
  if (read.problems.length === 0) return read;

  // If quotes are all that the file lacks, the rest of it can be checked in the same run.
  const lines = text.split('\n');
  const unquoted = read.problems.filter(({ line }) => SETTING_WITH_TEXT.test(lines[line - 1] ?? ''));
  for (const { line } of unquoted) {
    const [, setting, words] = SETTING_WITH_TEXT.exec(lines[line - 1] ?? '') ?? [];
    lines[line - 1] = `${setting}${JSON.stringify(words)}`;
  }
  const mended = unquoted.length > 0 ? parse(lines.join('\n')) : read;
  return mended.problems.length === 0 ? { ...mended, problems: unquoted } : { ...read, document: undefined };
}
