/** What has been observed of the present copy. It outlives one process, and goes when the copy does. */
import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { gunzipSync, gzipSync } from 'node:zlib';
import { SCRATCH } from '../../core/sandbox-paths';
import { sha256 } from '../digest';

export const NOTEBOOK = `${SCRATCH}/notebook`;
export const CODE_DIGEST = `${SCRATCH}/code-digest`;

export function forgetAll(): void {
  rmSync(NOTEBOOK, { recursive: true, force: true });
  mkdirSync(NOTEBOOK);
}

export function pageFor(key: unknown): string {
  return `${NOTEBOOK}/${sha256(JSON.stringify(key))}`;
}

/** Compressed, since a plan's JSON repeats the state four times and the folder is small. */
export async function noted<T>(key: unknown, observe: () => Promise<T>): Promise<T> {
  const page = pageFor(key);
  if (existsSync(page)) return JSON.parse(gunzipSync(readFileSync(page)).toString()) as T;
  const observation = await observe();
  writeFileSync(page, gzipSync(JSON.stringify(observation), { level: 1 }));
  return observation;
}
