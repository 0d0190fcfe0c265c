import type { FileContent, FileTree, Formatted } from '../../core/workbench/files';
import { address, call, read } from '../api/client';

/** Each rejects with an error whose `code` may be a refusal. */
export interface SandboxFiles {
  tree(): Promise<FileTree>;
  read(path: string): Promise<FileContent>;
  save(path: string, text: string, base: string | null): Promise<{ hash: string }>;
  rename(path: string, to: string): Promise<unknown>;
  delete(path: string): Promise<unknown>;
  format(text: string): Promise<Formatted>;
}

export function sandboxFiles(id: string): SandboxFiles {
  return {
    tree: () => read('GET /attempts/:id/editor/tree', { id }),
    read: (path) => read('GET /attempts/:id/editor/file', { id, path }),
    save: (path, text, base) => call('POST /attempts/:id/editor/save', { id }, { path, text, base }),
    rename: (path, to) => call('POST /attempts/:id/editor/rename', { id }, { path, to }),
    delete: (path) => call('POST /attempts/:id/editor/delete', { id }, { path }),
    format: (text) => call('POST /attempts/:id/editor/format', { id }, { text }),
  };
}

/** The hash makes the browser fetch a picture anew when it changes. */
export function pictureAddress(id: string, path: string, hash: string): string {
  return `${address('GET /attempts/:id/editor/picture', { id, path })}&hash=${hash}`;
}
