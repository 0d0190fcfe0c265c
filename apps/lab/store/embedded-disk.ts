/** Opens PGlite so that a commit is on disk before it is acknowledged. As it comes, it never syncs. */
import { fsyncSync } from 'node:fs';
import { PGlite } from '@electric-sql/pglite';
import { NodeFS } from '@electric-sql/pglite/nodefs';
import { messageOf } from '../../core/problem';
import { syncFolder } from '../host/durable';

/** `-F` turns fsync off. The log's default method, fdatasync, does nothing in Emscripten and has no hook. */
const START_PARAMS = [
  ...PGlite.defaultStartParams.filter((param) => param !== '-F'),
  ...['-c', 'fsync=on', '-c', 'wal_sync_method=fsync'],
];

interface FileNode {
  parent: FileNode;
}

/** What is used of Emscripten's NODEFS, through which PGlite reaches the host's files. */
interface HostFiles {
  realPath(node: FileNode): string;
  node_ops: { mknod(...args: unknown[]): FileNode };
  stream_ops: { fsync?(stream: { nfd: number; node: FileNode & { isFolder: boolean } }): number };
}

/** Emscripten answers fsync with success unless the file system has a hook for it, and NODEFS has none. */
function passSyncsOn(files: HostFiles): void {
  // PostgreSQL counts on the sync of a table's new file to store its name too, which not every file system does.
  const newFiles = new WeakSet<FileNode>();
  const { mknod } = files.node_ops;
  files.node_ops.mknod = (...args) => {
    const node = mknod(...args);
    newFiles.add(node);
    return node;
  };
  files.stream_ops.fsync = ({ nfd, node }) => {
    try {
      if (node.isFolder) syncFolder(files.realPath(node));
      else fsyncSync(nfd);
      if (newFiles.delete(node)) syncFolder(files.realPath(node.parent));
      return 0;
    } catch (error) {
      // A second try may succeed with the data gone. Only a new start, from the log, is safe.
      console.error(`The embedded database could not sync ${files.realPath(node)}: ${messageOf(error)}`);
      process.exit(1);
    }
  };
}

class SyncingFS extends NodeFS {
  override async init(...args: Parameters<NodeFS['init']>): ReturnType<NodeFS['init']> {
    const { emscriptenOpts } = await super.init(...args);
    const hook = (module: unknown): void => passSyncsOn((module as { NODEFS: HostFiles }).NODEFS);
    return { emscriptenOpts: { ...emscriptenOpts, preRun: [...(emscriptenOpts.preRun ?? []), hook] } };
  }
}

export function openSyncing(folder: string): Promise<PGlite> {
  return PGlite.create({ fs: new SyncingFS(folder), startParams: START_PARAMS });
}
