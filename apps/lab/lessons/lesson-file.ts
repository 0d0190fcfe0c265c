/** From the text of a lesson.yaml to a lesson, or to problems that say where they are. */
import { uniqBy } from 'es-toolkit';
import {
  type Document,
  isAlias,
  isMap,
  isNode,
  isScalar,
  isSeq,
  LineCounter,
  parseDocument,
  type YAMLError,
} from 'yaml';
import { z } from 'zod';
import { crossReferenceFindings, type Finding } from '../../core/lesson/cross-references';
import type { Path } from '../../core/lesson/facts';
import { type Lesson, lessonSchema } from '../../core/lesson/schema';
import { didYouMean } from '../../core/lesson/suggest';
import { messageOf } from '../../core/problem';
import { slipsIn } from './yaml-slips';

export interface Placed {
  line: number;
  column: number;
  message: string;
}

export interface LessonFile {
  lesson?: Lesson;
  problems: Placed[];
  place(finding: Finding): Placed;
}

const MAX_PROBLEMS = 200;
const MAX_DEPTH = 40;
const TOO_DEEP = `Settings may nest at most ${MAX_DEPTH} deep, and an alias cannot hold itself.`;
const QUOTE_IT = 'Put text in quotes if it holds ": " or starts with a sign';

function explainSyntax({ code, message }: YAMLError, line: string): string {
  if (/^ *\t/.test(line)) return 'Indent with spaces, since YAML does not allow tabs.';
  if (/(^ *|:)\u00A0/.test(line)) return 'This line has a no-break space. Type a plain one in its place.';
  if (line.startsWith('```')) return 'Remove this Markdown fence, or indent it if it is part of a text.';
  switch (code) {
    case 'RESOURCE_EXHAUSTION':
      return TOO_DEEP;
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

/** The deepest part of the path that is in the file: a missing setting is reported at its parent. */
function offsetOf(document: Document, path: Path): number {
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
  return offset;
}

function explain(issue: z.core.$ZodRawIssue): string | undefined {
  if (issue.code === 'unrecognized_keys' && issue.inst instanceof z.ZodObject) {
    const known = Object.keys(issue.inst.shape);
    return issue.keys
      .slice(0, MAX_PROBLEMS)
      .map((key) => {
        const isStrayText = key.includes(' ') && (issue.input as Record<string, unknown>)[key] === null;
        const fix = isStrayText
          ? ' Inside { }, put text that holds a comma in quotes.'
          : didYouMean(key, known);
        return `Unknown setting "${key}".${fix || ` The settings here are ${known.join(', ')}.`}`.replaceAll(
          '\n',
          ' ',
        );
      })
      .join('\n');
  }
  if (issue.code === 'invalid_key') return issue.issues[0]?.message;
  if (issue.input === undefined) return 'This setting is missing';
  if (issue.input === null) return 'This is empty. Give it a value, in quotes if it starts with #';
  if (issue.code === 'invalid_value' && typeof issue.input === 'string') {
    const known = issue.values.map(String);
    const guess = didYouMean(issue.input, known);
    return `Expected one of ${known.join(', ')}${guess && `.${guess}`}`;
  }
  if (issue.code === 'invalid_type' && issue.expected === 'array') return 'Expected a list, such as [a, b]';
  if (issue.code === 'invalid_type' && issue.expected === 'number')
    return 'Expected a number, with no quotes or unit';
  if (issue.code === 'invalid_type' && issue.expected === 'boolean') return 'Expected true or false';
  if (issue.code === 'invalid_type' && issue.expected === 'string') {
    return 'Expected text. Put it in quotes if it looks like a number, holds ": " or starts with a bracket';
  }
  return undefined;
}

function findingsOf(issue: z.core.$ZodIssue): Finding[] {
  const path = issue.path as Path;
  if (issue.code === 'unrecognized_keys') {
    return issue.keys.slice(0, MAX_PROBLEMS).map((key, index) => ({
      path: [...path, key],
      message: issue.message.split('\n')[index] ?? issue.message,
    }));
  }
  return [
    {
      path,
      message: `${z.core.toDotPath(path) || 'The lesson'}: ${issue.message.replace(/(?<![.?])$/, '.')}`,
    },
  ];
}

function isTooDeep(value: unknown, depth = 0): boolean {
  return (
    depth > MAX_DEPTH ||
    (typeof value === 'object' && Object.values(value ?? {}).some((inner) => isTooDeep(inner, depth + 1)))
  );
}

export function parseLessonFile(source: string): LessonFile {
  // YAML counts a lone carriage return as a line break, and the library does not.
  const text = source.replaceAll(/\r\n?/g, '\n');
  const lineCounter = new LineCounter();
  // The library's own test for repeated keys takes quadratic time, and does not name the key.
  const document = parseDocument(text, { lineCounter, prettyErrors: false, merge: true, uniqueKeys: false });
  const at = (offset: number, message: string): Placed => {
    const { line, col } = lineCounter.linePos(offset);
    return { line: Math.max(line, 1), column: col, message };
  };
  const place = ({ path, message }: Finding): Placed => at(offsetOf(document, path), message);
  const refused = (problems: Placed[]): LessonFile => ({ problems: problems.slice(0, MAX_PROBLEMS), place });
  const errors = [...document.errors, ...document.warnings];
  if (errors.length) {
    const lines = text.split('\n');
    const lineOf = ({ pos }: YAMLError): number => at(pos[0], '').line;
    // One slip of syntax sets off several errors on its line, and the first is the cause.
    const causes = uniqBy(errors, lineOf);
    return refused(
      causes.map((error) => at(error.pos[0], explainSyntax(error, lines[lineOf(error) - 1] ?? ''))),
    );
  }

  let data: unknown;
  try {
    const slips = slipsIn(document, text);
    if (slips.length) return refused(slips.map(({ offset, message }) => at(offset, message)));
    data = document.toJS({ maxAliasCount: 100 });
  } catch (error) {
    if (error instanceof RangeError) return refused([at(0, TOO_DEEP)]);
    return refused([
      at(
        0,
        error instanceof ReferenceError ? 'An alias may expand at most 100 times.' : `${messageOf(error)}.`,
      ),
    ]);
  }
  if (isTooDeep(data)) return refused([at(0, TOO_DEEP)]);

  const parsed = lessonSchema.safeParse(data, { error: explain });
  if (!parsed.success)
    return refused(parsed.error.issues.flatMap(findingsOf).slice(0, MAX_PROBLEMS).map(place));
  return { lesson: parsed.data, problems: crossReferenceFindings(parsed.data).map(place), place };
}
