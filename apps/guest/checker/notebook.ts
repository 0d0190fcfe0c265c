/** What has been observed of the present copy. It outlives one process, and goes when the copy does. */
import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { readFile, writeFile } from 'node:fs/promises';
import { SCRATCH } from '../../core/sandbox-paths';

export const NOTEBOOK = `${SCRATCH}/notebook`;
export const CODE_DIGEST = `${NOTEBOOK}/code-digest`;

export function pageFor(key: unknown): string {
  return `${NOTEBOOK}/${createHash('sha256').update(JSON.stringify(key)).digest('hex')}`;
}

export async function noted<T>(key: unknown, observe: () => Promise<T>): Promise<T> {
  const page = pageFor(key);
  if (existsSync(page)) return JSON.parse(await readFile(page, 'utf8')) as T;
  const observation = await observe();
  await writeFile(page, JSON.stringify(observation));
  return observation;
}
