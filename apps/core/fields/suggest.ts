import { closest, distance } from 'fastest-levenshtein';

const MAX_NAME = 200;

/** The known name that is near enough to be the one that was meant. */
export function likeliest(name: string, known: readonly string[]): string | undefined {
  if (known.length === 0 || name.length > MAX_NAME) return undefined;
  const best = closest(name.toLowerCase(), known);
  return distance(name.toLowerCase(), best) <= Math.max(2, name.length / 3) ? best : undefined;
}

/** A sentence to append, or nothing when no known name is near enough. */
export function didYouMean(name: string, known: readonly string[]): string {
  const best = likeliest(name, known);
  return best ? ` Did you mean "${best}"?` : '';
}
