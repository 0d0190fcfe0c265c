/** Words YAML's syntax errors, and reads past the one that authors make most. */
import { uniqBy } from 'es-toolkit';
import { type Document, LineCounter, parseDocument, type YAMLError } from 'yaml';
import { MAX_PROBLEMS, type Placed } from './problems';
import { limitInText } from './yaml-limits';

export interface Syntax {
  /** Only if it says what its author meant, whatever the problems. */
  document?: Document;
  text: string;
  problems: Placed[];
  at(offset: number, message: string): Placed;
}

const QUOTE_IT = 'Put text in quotes if it holds ": " or starts with a sign';
const SETTING_WITH_TEXT = /^( *(?:- +)?[a-z_]+: +)([^{|>\s].*)$/;

function explainSyntax({ code, message }: YAMLError, line: string): string {
  if (/^ *\t/.test(line)) return 'Indent with spaces, since YAML does not allow tabs.';
  if (/(^ *|:)\u00A0/.test(line)) return 'This line has a no-break space. Type a plain one in its place.';
  if (line.startsWith('```')) return 'Remove this Markdown fence, or indent it if it is part of a text.';
  switch (code) {
    case 'MULTIPLE_DOCS':
      return 'A lesson is one YAML document. Remove this "---", or indent it if it is part of a text.';
    case 'BLOCK_AS_IMPLICIT_KEY':
      return `${message}. ${QUOTE_IT}, and check the indentation of the next line.`;
    case 'BAD_SCALAR_START':
    case 'TAG_RESOLVE_FAILED':
      return `${message}. ${QUOTE_IT}.`;
    default:
      return `${message}.`;
  }
}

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
  const lines = text.split('\n');
  const lineOf = ({ pos }: YAMLError): number => at(pos[0], '').line;
  // One slip of syntax sets off several errors on its line, and the first is the cause.
  const problems = uniqBy([...document.errors, ...document.warnings], lineOf)
    .slice(0, MAX_PROBLEMS)
    .map((error) => at(error.pos[0], explainSyntax(error, lines[lineOf(error) - 1] ?? '')));
  return { document, text, problems, at };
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
