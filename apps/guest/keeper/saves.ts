import { type FSWatcher, lstatSync, readdirSync, watch } from 'node:fs';
import { join } from 'node:path';

/** Long enough for `:wq` to end its command first, which makes a report needless. */
const SETTLE_MS = 400;
/** Watches take kernel memory, and an engine that remaps users counts all sandboxes' together. */
const MAX_FOLDERS = 100;

const NOT_WORK = [
  /^\.terraform|\.tfstate(\.|$)|(^|\.)tfplan$|^crash\.log$/,
  // Swap files, backups, and the file with which vim tries a folder.
  /\.sw[a-px]$|~$|\.save(\.\d+)?$|^4913$/,
  /^\.(git|cache|local|lesshst\w*|viminf.*|\w+_history.*)$/,
];

function isWork(name: string): boolean {
  return !NOT_WORK.some((pattern) => pattern.test(name));
}

/** Notices saved files under `root`. Node's own recursive watch would take a watch for each file, in .terraform too. */
export class Saves {
  private readonly watchers = new Map<string, FSWatcher>();
  private watching = false;
  private settling?: NodeJS.Timeout;

  constructor(
    private readonly root: string,
    private readonly onSave: () => void,
  ) {}

  start(): void {
    if (!this.watching) this.add(this.root);
    this.watching = true;
  }

  /** Forgets a save that has not been told yet. */
  stop(): void {
    clearTimeout(this.settling);
    for (const watcher of this.watchers.values()) watcher.close();
    this.watchers.clear();
    this.watching = false;
  }

  /** Breadth first, so that one deep tree does not use up the watches. */
  private add(top: string): void {
    const folders = [top];
    for (const folder of folders) {
      if (this.watchers.size >= MAX_FOLDERS) return;
      try {
        if (!lstatSync(folder).isDirectory()) continue;
        const watcher = watch(folder, (_, name) => this.changed(folder, name ?? ''));
        this.watchers.get(folder)?.close();
        this.watchers.set(
          folder,
          watcher.on('error', () => watcher.close()),
        );
        for (const entry of readdirSync(folder, { withFileTypes: true }))
          if (entry.isDirectory() && isWork(entry.name)) folders.push(join(folder, entry.name));
      } catch {
        // It has gone, or the kernel has no watch left. The command's end still starts a round.
      }
    }
  }

  private changed(folder: string, name: string): void {
    if (!isWork(name)) return;
    this.add(join(folder, name));
    clearTimeout(this.settling);
    this.settling = setTimeout(this.onSave, SETTLE_MS);
  }
}
