/** What the editor, the server and the guest agree on. */
import { HOME, LEARNER_FOLDERS, PROJECT } from '../sandbox-paths';

export const MAX_FILE_BYTES = 2 ** 20;
/** JSON spends up to six bytes on one of a file's. */
export const MAX_FILE_MESSAGE_BYTES = 7 * MAX_FILE_BYTES;
export const MAX_PATH_LENGTH = 1000;
/** The project comes first, and is not listed again under home. */
export const TREE_ROOTS = [PROJECT, ...LEARNER_FOLDERS];
export const MAX_ENTRIES_PER_ROOT = 1000;

export const REFUSALS = [
  'outside',
  'bad-name',
  'missing',
  'not-a-file',
  'denied',
  'exists',
  'changed',
  'protected',
  'too-large',
  'full',
] as const;
export type Refusal = (typeof REFUSALS)[number];

export function isRefusal(code: unknown): code is Refusal {
  return REFUSALS.includes(code as Refusal);
}

export class Refused extends Error {
  constructor(readonly code: Refusal) {
    super(code);
  }
}

export interface TreeEntry {
  path: string;
  kind: 'folder' | 'file' | 'link' | 'other';
}

export interface FileTree {
  entries: TreeEntry[];
  /** Some were left out, for being too many. */
  cut: boolean;
}

export type FileContent =
  /** The text is exact, with its BOM and line endings. */
  | { kind: 'text'; text: string; hash: string }
  | { kind: 'picture'; hash: string }
  | { kind: 'binary' | 'not-utf8' | 'large' };

export type Formatted = { text: string } | { complaint: string; line?: number };

export const isWithin = (path: string, folder: string): boolean => `${path}/`.startsWith(`${folder}/`);
export const nameOf = (path: string): string => path.slice(path.lastIndexOf('/') + 1);
export const folderOf = (path: string): string => path.slice(0, path.lastIndexOf('/'));

/** U+FFFD stands for bytes of a name that are not UTF-8, and so would name another file. */
const UNUSABLE = /[\p{Cc}\p{Cs}\uFFFD]/u;

/** A path as a learner would type it in the project folder, made absolute. The guest checks links. */
export function absolutePath(typed: string): string {
  if (typed === '' || UNUSABLE.test(typed)) throw new Refused('bad-name');
  const full = /^(\/|~$|~\/)/.test(typed) ? typed.replace(/^~/, HOME) : `${PROJECT}/${typed}`;
  const names: string[] = [];
  for (const name of full.split('/')) {
    if (name === '..') names.pop();
    else if (name !== '' && name !== '.') names.push(name);
  }
  const path = `/${names.join('/')}`;
  if (path.length > MAX_PATH_LENGTH) throw new Refused('bad-name');
  if (!LEARNER_FOLDERS.some((folder) => isWithin(path, folder))) throw new Refused('outside');
  return path;
}

/** The short form, which `absolutePath` reads back. */
export function shortPath(path: string): string {
  if (path.startsWith(`${PROJECT}/`)) return path.slice(PROJECT.length + 1).replace(/^~(?=\/|$)/, './~');
  return isWithin(path, HOME) ? `~${path.slice(HOME.length)}` : path;
}

export function pictureType(path: string): string | undefined {
  if (/\.svg$/i.test(path)) return 'image/svg+xml';
  return /\.png$/i.test(path) ? 'image/png' : undefined;
}

export const isHcl = (path: string): boolean => /\.(tf|tofu|tfvars|tfbackend|hcl)$/.test(path);

/** To the guest. Paths are absolute. */
export type FileRequest =
  | { job: 'tree' }
  | { job: 'read' | 'picture' | 'delete'; path: string }
  /** `base` is the hash of the file that the text replaces, or null if there must be none. */
  | { job: 'save'; path: string; text: string; base: string | null }
  | { job: 'rename'; path: string; to: string };

/** A change to the learner's files that was made through the API. Paths are absolute. */
export type Edit =
  | { job: 'save'; path: string; text: string }
  | { job: 'rename'; path: string; to: string }
  | { job: 'delete'; path: string };
