/** Turns messages into words, for the server and the pages alike. */
import { mapValues } from 'es-toolkit';
import { IntlMessageFormat } from 'intl-messageformat';
import type { Text } from './message';

export interface Catalog {
  language: string;
  /** In ICU MessageFormat, by key. */
  messages: Record<string, string>;
  /** The keys whose message is the English one, and so follows English plural rules. */
  gaps: string[];
}

/** A message may repeat an argument, so one that a sandbox nested could otherwise double at each level. */
const MAX_LENGTH = 20_000;
const compiled = new Map<string, IntlMessageFormat>();

export function format(catalog: Catalog, text: Text): string {
  if (typeof text === 'string') return text;
  if (Array.isArray(text)) return text.map((part) => format(catalog, part)).join('');
  const source = catalog.messages[text.key] ?? text.key;
  if (!/[{']/.test(source)) return source;
  const language = catalog.gaps.includes(text.key) ? 'en' : catalog.language;
  const id = `${language} ${source}`;
  const message = compiled.get(id) ?? new IntlMessageFormat(source, language, undefined, { ignoreTag: true });
  compiled.set(id, message);
  const values = mapValues(text.args ?? {}, (arg) => (typeof arg === 'number' ? arg : format(catalog, arg)));
  return String(message.format(values)).slice(0, MAX_LENGTH);
}
