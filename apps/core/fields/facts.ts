import { escapeRegExp, uniq } from 'es-toolkit';
import type { Json } from '../json';

export type Facts = Record<string, Json>;

// Wider than a fact's name may be, so that a misspelt one is reported and not shown as it is.
const QUOTED_FACT = /\{\{\s*fact\.([\w.-]+)\s*\}\}/g;

export function asText(value: Json): string {
  return typeof value === 'string' ? value : JSON.stringify(value);
}

function referencedFact(node: object): string | undefined {
  return Object.keys(node).length === 1 && 'fact' in node && typeof node.fact === 'string'
    ? node.fact
    : undefined;
}

/** Fills in the facts that are known, at any depth, and leaves the others for later. */
export function withFacts<T>(node: T, facts: Facts): T {
  const lookUp = (name: string): Json | undefined => (Object.hasOwn(facts, name) ? facts[name] : undefined);
  const fill = (item: unknown, key?: string): unknown => {
    if (typeof item === 'string') {
      return item.replaceAll(QUOTED_FACT, (quote, name: string) => {
        const fact = lookUp(name);
        if (fact === undefined) return quote;
        return key === 'matches' ? escapeRegExp(asText(fact)) : asText(fact);
      });
    }
    if (Array.isArray(item)) return item.map((element) => fill(element));
    if (item === null || typeof item !== 'object') return item;
    const name = referencedFact(item);
    if (name !== undefined) return lookUp(name) === undefined ? item : lookUp(name);
    return Object.fromEntries(Object.entries(item).map(([field, inner]) => [field, fill(inner, field)]));
  };
  return fill(node) as T;
}

/** For text shown before its facts are taken. */
export function withPlaceholders(text: string): string {
  return text.replaceAll(QUOTED_FACT, (_, name: string) => `‹${name.replaceAll('_', ' ')}›`);
}

export type Path = (string | number)[];

export function factsUsed(node: unknown, path: Path = []): { name: string; path: Path }[] {
  if (typeof node === 'string') {
    return uniq(Array.from(node.matchAll(QUOTED_FACT), ([, name = '']) => name)).map((name) => ({
      name,
      path,
    }));
  }
  if (node === null || typeof node !== 'object') return [];
  const name = referencedFact(node);
  if (name !== undefined) return [{ name, path }];
  return Object.entries(node).flatMap(([key, inner]) =>
    factsUsed(inner, [...path, Array.isArray(node) ? Number(key) : key]),
  );
}
