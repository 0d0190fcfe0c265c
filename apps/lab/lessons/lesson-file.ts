/** From the text of a lesson.yaml to a lesson, or to problems that say where they are. */
import { type Document, isAlias, isMap, isNode, isScalar, isSeq, LineCounter, parseDocument } from 'yaml';
import { z } from 'zod';
import { crossReferenceFindings, type Finding } from '../../core/lesson/cross-references';
import type { Path } from '../../core/lesson/facts';
import { type Lesson, lessonSchema } from '../../core/lesson/schema';
import { didYouMean } from '../../core/lesson/suggest';
import { messageOf } from '../../core/problem';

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

const MAX_DEPTH = 40;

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
      .map((key) => `Unknown setting "${key}".${didYouMean(key, known)}`.replaceAll('\n', ' '))
      .join('\n');
  }
  if (issue.code === 'invalid_key') return issue.issues[0]?.message;
  if (issue.input === undefined) return 'This setting is missing';
  if (issue.code === 'invalid_type' && issue.expected === 'string' && issue.input !== null) {
    return 'Expected text. Put it in quotes if it looks like a number, holds ": " or starts with a bracket';
  }
  return undefined;
}

function findingsOf(issue: z.core.$ZodIssue): Finding[] {
  const path = issue.path as Path;
  if (issue.code === 'unrecognized_keys') {
    return issue.keys.map((key, index) => ({
      path: [...path, key],
      message: issue.message.split('\n')[index] ?? issue.message,
    }));
  }
  return [{ path, message: `${z.core.toDotPath(path) || 'The lesson'}: ${issue.message}.` }];
}

function isTooDeep(value: unknown, depth = 0): boolean {
  return (
    depth > MAX_DEPTH ||
    (typeof value === 'object' && Object.values(value ?? {}).some((inner) => isTooDeep(inner, depth + 1)))
  );
}

export function parseLessonFile(text: string): LessonFile {
  const lineCounter = new LineCounter();
  const document = parseDocument(text, { lineCounter, prettyErrors: false, merge: true });
  const at = (offset: number, message: string): Placed => {
    const { line, col } = lineCounter.linePos(offset);
    return { line: Math.max(line, 1), column: col, message };
  };
  const place = ({ path, message }: Finding): Placed => at(offsetOf(document, path), message);
  if (document.errors.length)
    return { problems: document.errors.map(({ pos, message }) => at(pos[0], `${message}.`)), place };

  let data: unknown;
  try {
    data = document.toJS({ maxAliasCount: 100 });
  } catch (error) {
    return { problems: [at(0, `${messageOf(error)}. Aliases may expand at most 100 times.`)], place };
  }
  if (isTooDeep(data))
    return {
      problems: [at(0, `Settings may nest at most ${MAX_DEPTH} deep, and an alias cannot hold itself.`)],
      place,
    };

  const parsed = lessonSchema.safeParse(data, { error: explain });
  if (!parsed.success) return { problems: parsed.error.issues.flatMap(findingsOf).map(place), place };
  return { lesson: parsed.data, problems: crossReferenceFindings(parsed.data).map(place), place };
}
