/** Messages as values. It loads no catalog, so the guest can make them without carrying any. */
import { mapValues } from 'es-toolkit';
import type { Arguments } from './arguments';
import type en from './languages/en.json';

export type Key = keyof typeof en;
export type Argument = Text | number;

export interface Message {
  key: Key;
  args?: Record<string, Argument>;
}

/** A string is shown as it is, such as a program's output. The parts of a list follow one another. */
export type Text = string | Message | Text[];

export function msg<K extends Key>(
  key: K,
  ...[args]: K extends keyof Arguments ? [Record<Arguments[K], Argument>] : []
): Message {
  return args ? { key, args } : { key };
}

export function isMessage(text: Text | null | undefined): text is Message {
  return typeof text === 'object' && text !== null && !Array.isArray(text);
}

/** Strings alone give a string, which is empty if there are none. */
export function joined(parts: Text[], separator: string): Text {
  if (parts.every((part) => typeof part === 'string')) return parts.join(separator);
  if (parts.length > 1) return parts.flatMap((part, index) => (index ? [separator, part] : [part]));
  return parts[0] ?? '';
}

/** What a program printed, without our messages around it. */
export function printedIn(text: Text = ''): string {
  if (Array.isArray(text)) return text.map(printedIn).join('');
  return isMessage(text) ? '' : text;
}

function mapParts(text: Message | Text[], change: (part: Text) => Text): Text {
  if (Array.isArray(text)) return text.map(change);
  if (!text.args) return text;
  return { ...text, args: mapValues(text.args, (arg) => (typeof arg === 'number' ? arg : change(arg))) };
}

export function mapStrings(text: Text, change: (literal: string) => string): Text {
  return typeof text === 'string' ? change(text) : mapParts(text, (part) => mapStrings(part, change));
}

/** Cuts it after about `limit` characters. A key stands for the length of its words. */
export function clipText(text: Text, limit = 4000): Text {
  let room = limit;
  const cut = (part: Text): Text => {
    const left = Math.max(0, room);
    if (Array.isArray(part)) {
      const kept = part.flatMap((one) => (room > 0 ? [cut(one)] : []));
      return kept.length < part.length ? [...kept, '…'] : kept;
    }
    room -= isMessage(part) ? part.key.length : part.length;
    if (isMessage(part)) return mapParts(part, cut);
    return part.length > left ? `${part.slice(0, left)}…` : part;
  };
  return cut(text);
}
