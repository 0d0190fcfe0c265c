import { escapeRegExp } from 'es-toolkit';

function source(pattern: string): string {
  return pattern.split('*').map(escapeRegExp).join('.*');
}

export function matchesWildcard(pattern: string, text: string): boolean {
  return new RegExp(`^${source(pattern)}$`, 's').test(text);
}

const DATA_SOURCE = /^(module\.[\w-]+(\[.*?\])?\.)*data\./;

/** An address with no key covers all its instances. Data sources match only a pattern that says `data.`. */
export function matchesAddress(pattern: string, address: string): boolean {
  if (DATA_SOURCE.test(address) && !/(^|[.*])data\./.test(pattern)) return false;
  return new RegExp(`^${source(pattern)}(\\[(\\d+|".*")\\])?$`, 's').test(address);
}
