import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { root } from './checkout.js';

export const MESSAGES = 'apps/core/messages/languages/en.json';
export const MESSAGE_TYPES = 'apps/core/messages/arguments.ts';

/** @typedef {{ type: number, value?: string, options?: Record<string, { value: Part[] }> }} Part */

/** @type {(parts: Part[]) => string[]} Type 0 is literal text. */
export const argumentsIn = (parts) =>
  parts.flatMap(({ type, value, options = {} }) => [
    ...(type !== 0 && value ? [value] : []),
    ...Object.values(options).flatMap((option) => argumentsIn(option.value)),
  ]);

/** @type {() => Promise<boolean>} So that a message without one of its arguments does not compile. */
export async function writeMessageTypes() {
  const { IntlMessageFormat } = await import('intl-messageformat');
  const lines = Object.entries(JSON.parse(readFileSync(join(root, MESSAGES), 'utf8'))).map(([key, text]) => {
    const names = argumentsIn(new IntlMessageFormat(text, 'en', undefined, { ignoreTag: true }).getAst());
    return names.length > 0 ? `  '${key}': '${[...new Set(names)].join("' | '")}';\n` : '';
  });
  writeFileSync(join(root, MESSAGE_TYPES), `export interface Arguments {\n${lines.join('')}}\n`);
  return true;
}
