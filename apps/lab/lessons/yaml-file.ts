/** From the text of a YAML file to its settings, with problems that say where they are. */
import { type Document, isAlias, isMap, isNode, isScalar, isSeq } from 'yaml';
import type { z } from 'zod';
import type { Finding } from '../../core/lesson/findings';
import { messageOf } from '../../core/problem';
import { isError, MAX_PROBLEMS, type Placed } from './problems';
import { readSettings, type Wording } from './settings';
import { limitInData, TOO_DEEP } from './yaml-limits';
import { slipsIn } from './yaml-slips';
import { readSyntax } from './yaml-syntax';

export interface YamlFile<Data> {
  /** As much as could be read. It can be trusted only if there are no errors. */
  draft?: Data;
  problems: Placed[];
  place(finding: Finding): Placed;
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
