/**
 * Texts that exist nowhere else, kept in the browser across a reload. Each page writes under a name of its own,
 * and takes over what closed pages have left.
 */
import { attempt as tryTo, delay, groupBy, sortBy, uniq } from 'es-toolkit';
import { hasLeft, UNSAVED_KEY } from '../api/forget';
import { isUnsaved, type Tab } from './tab';
import { exactText } from './text-layout';

export type Kept = Pick<Tab, 'path' | 'base' | 'draft' | 'setAside'>;

interface Entry {
  key: string;
  /** Empty for an entry of an earlier release. */
  writer: string;
  json: string;
}

/** Web Locks would say at once which pages are open, but not over plain HTTP. */
const ROLL_CALL_MS = 300;

function entriesUnder(prefix: string): Entry[] {
  const [, keys] = tryTo(() => Object.keys(localStorage));
  return (keys ?? [])
    .filter((key) => key.startsWith(prefix))
    .map((key) => ({
      key,
      writer: key.slice(prefix.length).split('/')[0] ?? '',
      json: localStorage.getItem(key) ?? '',
    }));
}

/** Of one file. The first stays as it is, and the texts of the others are set aside in it. */
function combined(first: Kept, others: Kept[]): Kept {
  const textOf = ({ draft }: Kept): string[] => (draft ? [exactText(draft)] : []);
  const theirs = others.flatMap((kept) => [...kept.setAside, ...(isUnsaved(kept) ? textOf(kept) : [])]);
  const added = theirs.filter((text) => !textOf(first).includes(text));
  return { ...first, setAside: uniq([...first.setAside, ...added]) };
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
    addEventListener('storage', ({ key }) => this.restore(key), { signal: this.closing.signal });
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

  private restore(key: string | null): void {
    const start = this.prefix + this.writer;
    if (key?.startsWith(`${start}/`) && localStorage.getItem(key) === null)
      this.store(key.slice(start.length));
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
    const taken = uniq([...found.filter(({ writer }) => writer === before), ...left]);
    const texts = taken.flatMap(({ json }) => tryTo(() => JSON.parse(json) as Kept)[1] ?? []);
    for (const [path, [first, ...others]] of Object.entries(groupBy(texts, (kept) => kept.path)))
      if (first) this.own.set(path, combined(first, others));
    if ([...this.own.keys()].every((path) => this.store(path)))
      for (const { key } of left) localStorage.removeItem(key);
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
