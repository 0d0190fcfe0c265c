import { readFile, realpath, stat } from 'node:fs/promises';
import { resolve } from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import { attempt } from 'es-toolkit';
import type { FileContent } from '../../core/evidence/documents';
import { msg, type Text } from '../../core/messages/message';
import { HOME, LEARNER_FOLDERS } from '../../core/sandbox-paths';
import { noted } from './notebook';

const MAX_BYTES = 8 * 2 ** 20;
export const LOCK_FILE = '.terraform.lock.hcl';

const locate = (folder: string, path: string): string => resolve(folder, path.replace(/^~(?=\/)/, HOME));

export async function readLearnerFile(
  folder: string,
  path: string,
): Promise<{ path: string; bytes: Buffer } | { missing: Text }> {
  try {
    const real = await realpath(locate(folder, path));
    // Through a link, the learner could otherwise point at the checker's own files.
    if (!LEARNER_FOLDERS.some((allowed) => real.startsWith(`${allowed}/`))) {
      return { missing: msg('actual.outside') };
    }
    const stats = await stat(real);
    if (!stats.isFile()) return { missing: msg('actual.notFile') };
    if (stats.size > MAX_BYTES) return { missing: msg('actual.tooLarge', { count: MAX_BYTES / 2 ** 20 }) };
    return { path: real, bytes: await readFile(real) };
  } catch (error) {
    const denied = (error as NodeJS.ErrnoException).code === 'EACCES';
    return { missing: denied ? msg('actual.denied') : msg('actual.noFile') };
  }
}

/** A lock file stays as it was when first asked for, since `init` may then write one into the copy. */
export function learnerText(folder: string, path: string): Promise<FileContent> {
  const read = async (): Promise<FileContent> => {
    const file = await readLearnerFile(folder, path);
    return 'missing' in file
      ? file
      : { text: stripVTControlCharacters(new TextDecoder().decode(file.bytes)) };
  };
  return path.endsWith(LOCK_FILE) ? noted(locate(folder, path), read) : read();
}

/** Exactly as it is, for a file that Terraform wrote. Nothing, if it cannot be read. */
export async function rawText(folder: string, path: string): Promise<string | undefined> {
  const file = await readLearnerFile(folder, path);
  return 'missing' in file ? undefined : file.bytes.toString();
}

export async function selectedWorkspace(folder: string): Promise<string> {
  return (await rawText(folder, '.terraform/environment'))?.trim() || 'default';
}

export function localStatePath(workspace: string): string {
  return `${workspace === 'default' ? '' : `terraform.tfstate.d/${workspace}/`}terraform.tfstate`;
}

/** Empty for a text that is missing or spoilt. */
export function jsonIn<T>(text = ''): Partial<T> {
  return attempt(() => JSON.parse(text.trim()) as Partial<T> | null)[1] ?? {};
}
