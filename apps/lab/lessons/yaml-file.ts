/** From the text of a YAML file to its settings, with problems that say where they are. */
import { type Document, isAlias, isMap, isNode, isScalar, isSeq, LineCounter, parseDocument } from 'yaml';
import type { z } from 'zod';
import type { Finding } from '../../core/lesson/findings';
import { messageOf } from '../../core/problem';
import { isError, MAX_PROBLEMS, type Placed } from './problems';
import { readSettings, type Wording } from './settings';
import { syntaxProblems } from './yaml-errors';
import { limitInData, limitInText, TOO_DEEP } from './yaml-limits';
import { slipsIn } from './yaml-slips';

export interface YamlFile<Data> {
  /** As much as could be read. It can be trusted only if there are no errors. */
  draft?: Data;
  problems: Placed[];
  place(finding: Finding): Placed;
}

interface Syntax {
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

function readSyntax(source: string): Syntax {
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

/** The deepest part of the path that is in the file: a missing setting is reported at its parent. */
function offsetOf(document: Document, text: string, { path, quote, skip = 0 }: Finding): number {
  let node: unknown = document.contents;
  let offset = 0;
  for (const part of path) {
    if (isAlias(node)) node = node.resolve(document);
    const pair = isMap(node)
      ? node.items.find(({ key }) => isScalar(key) && String(key.value) === String(part))
      : undefined;
    node = isSeq(node) ? node.items[Number(part)] : pair?.value;
    const marker = pair?.key ?? node;
    if (!isNode(marker)) break;
    offset = marker.range?.[0] ?? offset;
  }
  if (!quote || !isScalar(node) || !node.range) return offset;
  const [start, end] = node.range;
  const pieces = text.slice(start, end).split(quote);
  return pieces.length > skip + 1 ? start + pieces.slice(0, skip + 1).join(quote).length : offset;
}

function explainFailure(error: unknown): string {
  if (error instanceof RangeError) return TOO_DEEP;
  return error instanceof ReferenceError ? 'An alias may expand at most 100 times.' : `${messageOf(error)}.`;
}

export function parseYamlFile<Schema extends z.ZodType>(
  source: string,
  schema: Schema,
  wording: Wording,
): YamlFile<z.output<Schema>> {
  const { document, text, problems, at } = readSyntax(source);
  const unread = (): YamlFile<never> => ({
    problems: problems.slice(0, MAX_PROBLEMS),
    place: ({ message }) => at(0, message),
  });
  if (!document) return unread();

  let data: unknown;
  let doubts: Placed[];
  try {
    const slips = slipsIn(document, text);
    const placed = slips.map(({ offset, message, severity }) => ({ ...at(offset, message), severity }));
    problems.push(...placed.filter(isError).slice(0, MAX_PROBLEMS));
    doubts = placed.filter((slip) => !isError(slip)).slice(0, MAX_PROBLEMS);
    if (slips.some(({ isFinal }) => isFinal)) return unread();
    data = document.toJS({ maxAliasCount: 100 });
  } catch (error) {
    problems.push(at(0, explainFailure(error)));
    return unread();
  }

  const limit = limitInData(data);
  if (limit) {
    problems.push(at(0, limit));
    return unread();
  }

  const settings = readSettings(schema, data, wording);
  const place = (finding: Finding): Placed => ({
    ...at(offsetOf(document, text, { ...finding, path: settings.asWritten(finding.path) }), finding.message),
    severity: finding.severity ?? 'error',
  });
  // What the schema says of a line that YAML misread is only an echo.
  const misread = new Set(problems.map(({ line }) => line));
  problems.push(...settings.findings.map(place).filter(({ line }) => !misread.has(line)));
  problems.push(...doubts.filter(({ line }) => !misread.has(line)));
  return { draft: settings.data, problems: problems.slice(0, MAX_PROBLEMS), place };
}
