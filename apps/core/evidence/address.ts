import { escapeRegExp } from 'es-toolkit';
import { msg, type Text } from '../messages/message';

function source(pattern: string): string {
  return pattern.split('*').map(escapeRegExp).join('.*');
}

export function matchesWildcard(pattern: string, text: string): boolean {
  return new RegExp(`^${source(pattern)}$`, 's').test(text);
}

const KEY = String.raw`(\[("([^"\\]|\\.)*"|[^\]"]*)\])?`;
const DATA_SOURCE = new RegExp(String.raw`^(module\.[^.[]+${KEY}\.)*data\.`);
const AFTER_MODULE_NAME = /(?<=(?:^|[.*])module\.[^.[]+)(?=\.)/;

/**
 * A resource or module with no key covers all its instances.
 * Data sources match only a pattern that says `data.`.
 */
export function matchesAddress(pattern: string, address: string): boolean {
  if (DATA_SOURCE.test(address) && !/(^|[.*])(?<!module\.)data\./.test(pattern)) return false;
  const keyed = pattern.split(AFTER_MODULE_NAME).map((part) => source(part) + KEY);
  return new RegExp(`^${keyed.join('')}$`, 's').test(address);
}

/** The type, if the pattern is for every resource of one. */
export function typeIn(pattern: string): string | undefined {
  return /^\*?((?:data\.)?[a-z0-9]+_\w+)\.\*$/.exec(pattern)?.[1];
}

/** For a learner, who has not seen the lesson's wildcards. A pattern of any other shape is left as it is. */
export function addressInWords(pattern: string): Text {
  const type = typeIn(pattern);
  if (type) return msg('subject.resourceOfType', { type });
  if (pattern === '*') return msg('subject.anyResource');
  return /^\*\w+\.[\w-]+$/.test(pattern) ? pattern.slice(1) : pattern;
}
