/** How a translation file marks the state of its texts. */
import { createHash } from 'node:crypto';
import type { Part } from '../../core/lesson/texts';

/** Starts a text that is still the original's copy. */
export const UNTRANSLATED = 'TRANSLATE';

export function isUntranslated({ value }: Part): boolean {
  return typeof value === 'string' && value.split(/\s/, 1)[0] === UNTRANSLATED;
}

/** Letters only, which YAML cannot take for a number. Wrapping a text anew keeps its stamp. */
export function stampOf({ value }: Part): string {
  const words = String(value).normalize().replaceAll(/\s+/g, ' ');
  const hash = createHash('sha256').update(words).digest();
  return String.fromCharCode(...hash.subarray(0, 6).map((byte) => 'a'.charCodeAt(0) + (byte % 26)));
}
