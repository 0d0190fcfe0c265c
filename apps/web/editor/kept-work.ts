/**
 * Texts that exist nowhere else, kept in the browser across a reload. Each page writes under a name of its own,
 * and takes over what closed pages have left.
 */
import { attempt as tryTo, delay, groupBy, pick, sortBy, uniq } from 'es-toolkit';
import { hasLeft, UNSAVED_KEY } from '../api/forget';
import { isUnsaved, type Tab } from './tab';
import { exactText } from './text-layout';

export type Kept = Pick<Tab, 'path' | 'base' | 'draft' | 'setAside'>;

interface Entry {
  key: string;
  /** Empty for an entry of an earlier release. */
  writer: string;
  /** With `taken` once another window has it. It stays for one more load, in case its own was only reloading. */
  kept: Kept & { taken?: true };
}

/** Web Locks would say at once which pages are open, but not over plain HTTP. */
const ROLL_CALL_MS = 300;

function entriesUnder(prefix: string): Entry[] {
  const [, keys] = tryTo(() => Object.keys(localStorage));
  return (keys ?? [])
    .filter((key) => key.startsWith(prefix))
    .flatMap((key) => {
      const [, kept] = tryTo(() => JSON.parse(localStorage.getItem(key) ?? '') as Kept);
      return kept ? { key, writer: key.slice(prefix.length).split('/')[0] ?? '', kept } : [];
    });
}

/** Of one file. The first stays as it is, and the texts of the others are set aside in it. */
function combined(first: Kept, others: Kept[]): Kept {
  const textOf = ({ draft }: Kept): string[] => (draft ? [exactText(draft)] : []);
  const theirs = others.flatMap((kept) => [...kept.setAside, ...(isUnsaved(kept) ? textOf(kept) : [])]);
  const added = theirs.filter((text) => !textOf(first).includes(text));
  return { ...pick(first, ['path', 'base', 'draft']), setAside: uniq([...first.setAside, ...added]) };
}

export class KeptWork {
  /** Resolves once `all` has what other pages left. */
  readonly ready: Promise<void>;
  private readonly own = new Map<string, Kept>();
  private readonly writer = crypto.getRandomValues(new Uint32Array(2)).join('-');
  private readonly prefix: string;
  private readonly rollCall: BroadcastChannel;
  private readonly present = new Set<string>();
  private readonly closing = new AbortController();

  constructor(attemptId: string) {
    this.prefix = `${UNSAVED_KEY}${attemptId}:`;
    this.rollCall = new BroadcastChannel(this.prefix);
    this.rollCall.onmessage = ({ data: writer }: MessageEvent<string | null>) =>
      writer === null ? this.rollCall.postMessage(this.writer) : this.present.add(writer);
    // A page that was too slow to answer has been taken for closed.
    const start = this.prefix + this.writer;
    const restore = ({ key }: StorageEvent): unknown =>
      key?.startsWith(`${start}/`) && this.store(key.slice(start.length));
    addEventListener('storage', restore, { signal: this.closing.signal });
    this.ready = this.takeOver(`tfgarden-writer:${attemptId}`);
  }

  get all(): Kept[] {
    return sortBy([...this.own.values()], ['path']);
  }

  /** Without a tab, forgets the path. */
  readonly keep = (path: string, tab?: Kept): void => {
    if (tab) this.own.set(path, { path, base: tab.base, draft: tab.draft, setAside: tab.setAside });
    else this.own.delete(path);
    this.store(path);
  };

  close(): void {
    this.closing.abort();
    this.rollCall.close();
  }

  /** False if storage is full or turned off. The page still asks before it is left. */
  private store(path: string): boolean {
    const key = this.prefix + this.writer + path;
    const kept = this.own.get(path);
    const [failure] = tryTo(() => {
      localStorage.removeItem(key);
      if (kept && !hasLeft()) localStorage.setItem(key, JSON.stringify(kept));
    });
    return !failure;
  }

  /** `note` is where this window remembers, through a reload, which name it wrote under. */
  private async takeOver(note: string): Promise<void> {
    const [, before] = tryTo(() => sessionStorage.getItem(note));
    const found = entriesUnder(this.prefix);
    if (found.length > 0) {
      this.rollCall.postMessage(null);
      await delay(ROLL_CALL_MS);
    }
    if (this.closing.signal.aborted) return;
    const left = found.filter(
      ({ key, writer }) => !this.present.has(writer) && localStorage.getItem(key) !== null,
    );
    // A duplicated window begins with a copy of its original's.
    const mine = found.filter(({ writer }) => writer === before);
    const strays = left.filter(({ writer, kept }) => writer !== before && !kept.taken);
    const texts = [...mine, ...strays].map(({ kept }) => kept);
    for (const [path, [first, ...others]] of Object.entries(groupBy(texts, (kept) => kept.path)))
      if (first) this.own.set(path, combined(first, others));
    if ([...this.own.keys()].every((path) => this.store(path)))
      tryTo(() => {
        for (const { key } of left) localStorage.removeItem(key);
        for (const { key, kept } of strays)
          localStorage.setItem(key, JSON.stringify({ ...kept, taken: true }));
      });
    tryTo(() => sessionStorage.setItem(note, this.writer));
  }
}

const opened = new Map<string, KeptWork>();

/** The workbench and its editor share one, until `leaveKeptWork`. */
export function keptWork(attemptId: string): KeptWork {
  const work = opened.get(attemptId) ?? new KeptWork(attemptId);
  opened.set(attemptId, work);
  return work;
}

export function leaveKeptWork(attemptId: string): void {
  opened.get(attemptId)?.close();
  opened.delete(attemptId);
}
