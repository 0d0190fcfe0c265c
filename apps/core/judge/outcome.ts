import type { Outcome } from '../verdict';

/** There is nothing to judge, through the learner's doing. The message is the diagnostic. */
export class Blocked extends Error {}

const MAX_TEXT = 4000;

export function clip(text: string, limit = MAX_TEXT): string {
  return text.length > limit ? `${text.slice(0, limit)}…` : text;
}

export function outcome(holds: boolean, expected: string, actual: string): Outcome {
  return { status: holds ? 'holds' : 'misses', expected: clip(expected), actual: clip(actual) };
}

/** Three-valued: `decisive` settles the whole, and short of that a blocked part leaves it open. */
function combine(parts: Outcome[], decisive: 'holds' | 'misses', joiner: string): Outcome {
  const settling =
    parts.find(({ status }) => status === decisive) ?? parts.find(({ status }) => status === 'blocked');
  if (settling) return settling;
  const distinct = (field: 'expected' | 'actual'): string[] => [
    ...new Set(parts.flatMap((part) => part[field] ?? [])),
  ];
  return {
    ...outcome(decisive === 'misses', distinct('expected').join(joiner), distinct('actual').join('\n')),
    diagnostic: parts.find((part) => part.diagnostic)?.diagnostic,
  };
}

export function allOf(parts: Outcome[]): Outcome {
  return combine(parts, 'misses', '\nand ');
}

export function anyOf(parts: Outcome[]): Outcome {
  return combine(parts, 'holds', '\nor ');
}

export function opposite(part: Outcome): Outcome {
  if (part.status === 'blocked') return part;
  return outcome(
    part.status === 'misses',
    part.expected ? `not so: ${part.expected}` : '',
    part.actual ?? '',
  );
}
