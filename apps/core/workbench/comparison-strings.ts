/** Finds the characters in which two strings differ, when a reader could not. */
import { diffArrays } from 'diff';
import { clip } from '../evidence/outcome';
import { LIMITS, type Piece } from './comparison';

/** An escape stays whole, so that `\u003c` is marked as one thing. */
const TOKEN = /\\u[\da-fA-F]{4}|\\[nrt"/\\]|[^]/gu;
const UNSEEN = /[\s\p{Cf}]/gu;
const MAX_LENGTH = 100_000;
const MAX_EDITS = 1000;
/** How much of a long stretch that is the same stays on each side of a difference. */
const CONTEXT = 40;

const tokensOf = (text: string): string[] => text.match(TOKEN) ?? [];

function gistOf(text: string): string {
  const decoded = tokensOf(text).map((token) =>
    token.length > 1 && token.startsWith('\\') ? (JSON.parse(`"${token}"`) as string) : token,
  );
  return decoded.join('').replaceAll(UNSEEN, '');
}

export function differOnlyInSpelling(one: string, other: string): boolean {
  return one !== other && Math.max(one.length, other.length) <= MAX_LENGTH && gistOf(one) === gistOf(other);
}

function shortened(text: string): string {
  return text.length > 3 * CONTEXT ? `${text.slice(0, CONTEXT)}…${text.slice(-CONTEXT)}` : text;
}

/**
 * The text in pieces, with those that the other lacks marked. Where only the other has something,
 * an empty piece marks the place. Nothing, if they differ in too many places.
 */
export function piecesOf(text: string, other: string): Piece[] | undefined {
  // Always in the same order, so that both columns show the same edit.
  const first = text < other;
  const [from, to] = first ? [text, other] : [other, text];
  const changes = diffArrays(tokensOf(from), tokensOf(to), { maxEditLength: MAX_EDITS });
  if (!changes) return undefined;
  const pieces: Piece[] = [];
  for (const { value, added, removed } of changes) {
    const differs = added || removed;
    const own = (first ? added : removed) ? '' : value.join('');
    const last = pieces.at(-1);
    if (differs && last?.differs) last.text = clip(last.text + own, LIMITS.text);
    else pieces.push({ text: differs ? clip(own, LIMITS.text) : shortened(own), differs });
  }
  return pieces.length > LIMITS.pieces
    ? [...pieces.slice(0, LIMITS.pieces), { text: '…', differs: false }]
    : pieces;
}

/** Long strings that begin alike are shown from just before they part. */
export function excerptOf(text: string, others: string[]): string {
  const partings = others
    .filter((other) => other !== text)
    .map((other) => {
      let at = 0;
      while (text[at] === other[at]) at += 1;
      return at;
    });
  const from = partings.length ? Math.min(...partings) - CONTEXT : 0;
  return clip(from > LIMITS.text / 2 ? `…${text.slice(from)}` : text, LIMITS.text);
}
