import { closest, distance } from 'fastest-levenshtein';

/** A sentence to append, or nothing when no known name is near enough to be the likely one. */
export function didYouMean(name: string, known: readonly string[]): string {
  if (known.length === 0) return '';
  const best = closest(name.toLowerCase(), known);
  return distance(name.toLowerCase(), best) <= Math.max(2, name.length / 3) ? ` Did you mean "${best}"?` : '';
}
