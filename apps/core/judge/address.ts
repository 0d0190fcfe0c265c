import { escapeRegExp } from 'es-toolkit';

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
