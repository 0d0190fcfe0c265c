import { uniqBy } from 'es-toolkit';
import { TextError } from '../errors';
import { clipText, joined, msg, type Text } from '../messages/message';
import type { Outcome } from '../verdict';

/** There is nothing to judge, through the learner's doing. Its text is the diagnostic. */
export class Blocked extends TextError {}

/** The work's result, or what is in its way. */
export async function orBlocked<T>(work: Promise<T>): Promise<T | Blocked> {
  return work.catch((error: unknown) => {
    if (error instanceof Blocked) return error;
    throw error;
  });
}

const MAX_TEXT = 4000;

export function clip(text: string, limit = MAX_TEXT): string {
  return text.length > limit ? `${text.slice(0, limit)}…` : text;
}

export function outcome(holds: boolean, expected: Text, actual: Text): Outcome {
  return { status: holds ? 'holds' : 'misses', expected: clipText(expected), actual: clipText(actual) };
}

/** Three-valued: `decisive` settles the whole, and short of that a blocked part leaves it open. */
function combine(parts: Outcome[], decisive: 'holds' | 'misses', joiner: 'and' | 'or'): Outcome {
  const settling =
    parts.find(({ status }) => status === decisive) ?? parts.find(({ status }) => status === 'blocked');
  if (settling) return settling;
  const distinct = (field: 'expected' | 'actual'): Text[] =>
    uniqBy(
      parts.flatMap((part) => (part[field] === undefined ? [] : [part[field]])),
      (text) => JSON.stringify(text),
    );
  const clauses = distinct('expected').map((expectation, index) =>
    index ? msg(`expected.${joiner}`, { expectation }) : expectation,
  );
  return {
    ...outcome(decisive === 'misses', joined(clauses, '\n'), joined(distinct('actual'), '\n')),
    diagnostic: parts.find((part) => part.diagnostic)?.diagnostic,
  };
}

export function allOf(parts: Outcome[]): Outcome {
  return combine(parts, 'misses', 'and');
}

export function anyOf(parts: Outcome[]): Outcome {
  return combine(parts, 'holds', 'or');
}

export function opposite(part: Outcome): Outcome {
  if (part.status === 'blocked') return part;
  return outcome(
    part.status === 'misses',
    part.expected ? msg('expected.not', { expectation: part.expected }) : '',
    part.actual ?? '',
  );
}
