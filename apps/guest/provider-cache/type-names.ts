import { distance } from 'fastest-levenshtein';

/** Terraform suggests a type whose name is at most this many edits from an unknown one. */
const SUGGESTION_DISTANCE = 2;
const WORD = /[\w\-\u0080-\uffff]+/g;
const ESCAPE = /\\u([\da-fA-F]{4})|\\U0000([\da-fA-F]{4})/g;

/** One at a time, since a large state has millions of words and few different ones. */
function wordsIn(texts: string[]): Set<string> {
  const words = new Set<string>();
  for (const text of texts) {
    const unescaped = text.replace(ESCAPE, (_, short?: string, long?: string) =>
      String.fromCharCode(parseInt(short ?? long ?? '', 16)),
    );
    for (const [word] of unescaped.matchAll(WORD)) words.add(word);
  }
  return words;
}

/** A quick way to pass over most words: one that is near a type begins with something near the type's prefix. */
function beginsLike(word: string, prefix: string): boolean {
  for (let slip = -SUGGESTION_DISTANCE; slip <= SUGGESTION_DISTANCE; slip += 1)
    if (distance(word.slice(0, Math.max(0, prefix.length + slip)), prefix) <= SUGGESTION_DISTANCE)
      return true;
  return false;
}

/**
 * The types that the texts name, and those that Terraform could suggest in place of any word, since even a type's
 * name may be unknown to the kind of block that it is in.
 * Every word counts, so this does not depend on the syntax, nor on whether it is valid.
 */
export function typesNamedIn(texts: string[], types: Set<string>): Set<string> {
  const all = [...types];
  const prefixes = [...new Set(all.map((type) => type.slice(0, type.indexOf('_') + 1)))];
  const named = new Set<string>();
  for (const word of wordsIn(texts)) {
    if (!prefixes.some((prefix) => beginsLike(word, prefix))) continue;
    for (const type of all) {
      if (Math.abs(type.length - word.length) > SUGGESTION_DISTANCE) continue;
      if (distance(word, type) <= SUGGESTION_DISTANCE) named.add(type);
    }
  }
  return named;
}
