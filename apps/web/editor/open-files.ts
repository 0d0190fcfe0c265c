import { messageOf } from '../../core/errors';
import { PROJECT } from '../../core/sandbox-paths';
import {
  type FileTree,
  folderOf,
  isHcl,
  isRefusal,
  isWithin,
  nameOf,
  type Refusal,
  Refused,
} from '../../core/workbench/files';
import type { Kept } from './kept-work';
import type { SandboxFiles } from './sandbox-files';
import { type Found, holdsWork, inConflict, isUnsaved, type Tab, withFound } from './tab';
import { exactText } from './text-layout';

export type Outcome =
  | { kind: 'failed'; doing: 'read' | 'save' | 'format' | 'delete'; code?: Refusal; message: string }
  | { kind: 'unparsed'; complaint: string; line?: number }
  | { kind: 'formatted' | 'tidy' | 'overtaken' };

export interface EditorState {
  tabs: Tab[];
  activeId?: number;
  tree?: FileTree;
  /** A new object each time that a tab should take the focus. */
  reveal?: { id: number; line?: number };
  working?: 'save' | 'format';
  outcome?: Outcome;
}

export function refusalIn(error: unknown): Refusal | undefined {
  const { code } = error as { code?: unknown };
  return isRefusal(code) ? code : undefined;
}

function firstFile({ entries }: FileTree): string | undefined {
  const code = entries
    .filter(({ path, kind }) => kind !== 'folder' && isWithin(path, PROJECT) && isHcl(path))
    .map(({ path }) => path)
    .filter((path) => !nameOf(path).startsWith('.'));
  const top = code.filter((path) => folderOf(path) === PROJECT);
  const isMain = (path: string): boolean => nameOf(path) === 'main.tf';
  const isPreamble = (path: string): boolean => /^(providers?|versions|backend)\./.test(nameOf(path));
  return top.find(isMain) ?? top.find((path) => !isPreamble(path)) ?? code.find(isMain) ?? code[0];
}

/** The editor's tabs and tree. Requests go one at a time, so an old read never lands after a newer save. */
export class OpenFiles {
  private state: EditorState;
  private readonly listeners = new Set<() => void>();
  private queue: Promise<unknown> = Promise.resolve();
  private waitingRefresh?: Promise<void>;
  private lastId = 0;

  constructor(
    private readonly files: SandboxFiles,
    kept: Kept[],
    private readonly keep: (path: string, tab?: Tab) => void,
  ) {
    const tabs = kept.map((work) => ({ ...work, id: ++this.lastId }));
    this.state = { tabs, activeId: tabs[0]?.id };
  }

  readonly snapshot = (): EditorState => this.state;

  readonly subscribe = (listener: () => void): (() => void) => {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  };

  /** Reads the tree and the tab on show again. Other tabs are read when they are chosen. */
  refresh(): Promise<void> {
    return (this.waitingRefresh ??= this.attempt('read', async () => {
      this.waitingRefresh = undefined;
      const isFirst = !this.state.tree;
      const [tree] = await Promise.all([this.files.tree(), this.read(this.state.activeId)]);
      const { outcome } = this.state;
      this.set({
        tree,
        outcome: outcome?.kind === 'failed' && outcome.doing === 'read' ? undefined : outcome,
      });
      const first = isFirst && this.state.tabs.length === 0 && firstFile(tree);
      if (first) await this.read(this.choose(first));
    }));
  }

  open(path: string, focus?: { line?: number }): Promise<void> {
    const id = this.choose(path);
    // A line must be found in the present text, but a plain change of tab need not wait for it.
    const atOnce = focus && !focus.line && this.tab(id)?.found;
    if (atOnce) this.focus(id);
    return this.attempt('read', async () => {
      await this.read(id);
      if (focus && !atOnce && this.state.activeId === id) this.set({ reveal: { id, line: focus.line } });
    });
  }

  close(id: number, focus?: object): void {
    const { tabs, activeId } = this.state;
    const rest = tabs.filter((tab) => tab.id !== id);
    const next = rest[tabs.findIndex((tab) => tab.id === id)] ?? rest.at(-1);
    this.set({ tabs: rest, activeId: activeId === id ? undefined : activeId });
    if (activeId === id && next) void this.open(next.path, focus);
  }

  update(id: number, change: (tab: Tab) => Tab): void {
    this.set({ tabs: this.state.tabs.map((tab) => (tab.id === id ? change(tab) : tab)) });
  }

  edit(id: number, text: string): void {
    this.dismiss();
    this.update(id, (tab) => (tab.draft ? { ...tab, draft: { ...tab.draft, text } } : tab));
  }

  dismiss(): void {
    if (this.state.outcome) this.set({ outcome: undefined });
  }

  focus(id: number): void {
    this.set({ reveal: { id } });
  }

  save(id: number): Promise<void> {
    return this.attempt('save', async () => {
      const tab = this.tab(id);
      if (tab?.base && isUnsaved(tab) && !inConflict(tab)) await this.write(tab, tab.base.hash);
    });
  }

  /** Saves the draft over what the learner was shown, and only over that, which is set aside. */
  overrule(id: number, shown: Found): Promise<void> {
    return this.attempt('save', async () => {
      const tab = this.tab(id);
      if (!tab || !(await this.write(tab, shown.kind === 'text' ? shown.hash : null))) return;
      if (shown.kind === 'text')
        this.update(id, (saved) => ({ ...saved, setAside: [...saved.setAside, shown.text] }));
      this.focus(id);
    });
  }

  format(id: number): Promise<void> {
    return this.attempt('format', async () => {
      const before = this.tab(id)?.draft?.text;
      if (before === undefined) return;
      const result = await this.files.format(before);
      if (this.tab(id)?.draft?.text !== before) return this.set({ outcome: { kind: 'overtaken' } });
      if ('complaint' in result)
        return this.set({ outcome: { kind: 'unparsed', ...result }, reveal: { id, line: result.line } });
      this.edit(id, result.text);
      this.set({ outcome: { kind: result.text === before ? 'tidy' : 'formatted' }, reveal: { id } });
    });
  }

  /** Rejects, so that the dialog can ask for another name. */
  async create(path: string): Promise<void> {
    await this.inTurn(() => this.files.save(path, '', null));
    void this.open(path, {});
  }

  /** Rejects, like `create`. Tabs follow, with their unsaved text. */
  rename(from: string, to: string): Promise<void> {
    return this.inTurn(async () => {
      if (this.state.tabs.some((tab) => isWithin(tab.path, to) && holdsWork(tab)))
        throw new Refused('exists');
      await this.files.rename(from, to);
      for (const { id, path } of this.state.tabs) if (isWithin(path, to)) this.close(id);
      const moved = (tab: Tab): Tab =>
        isWithin(tab.path, from) ? { ...tab, path: to + tab.path.slice(from.length) } : tab;
      this.set({ tabs: this.state.tabs.map(moved) });
    });
  }

  delete(path: string): Promise<void> {
    return this.attempt('delete', async () => {
      await this.files.delete(path);
      for (const tab of this.state.tabs) if (isWithin(tab.path, path)) this.close(tab.id);
    });
  }

  private tab(id: number | undefined): Tab | undefined {
    return this.state.tabs.find((tab) => tab.id === id);
  }

  private choose(path: string): number {
    const { tabs } = this.state;
    const known = tabs.find((tab) => tab.path === path);
    const tab = known ?? { id: ++this.lastId, path, setAside: [] };
    this.set({
      tabs: known ? tabs : [...tabs, tab],
      activeId: tab.id,
      outcome: undefined,
      reveal: undefined,
    });
    return tab.id;
  }

  private async read(id: number | undefined): Promise<void> {
    const tab = this.tab(id);
    if (!tab) return;
    const found = await this.files.read(tab.path).catch((error: unknown): Found => {
      const code = refusalIn(error);
      if (!code) throw error;
      return { kind: 'refused', code };
    });
    this.update(tab.id, (present) => withFound(present, found));
  }

  /** False if the file is not what was expected, and the tab then shows the conflict. */
  private async write({ id, path, draft }: Tab, expected: string | null): Promise<boolean> {
    if (!draft) return false;
    const text = exactText(draft);
    try {
      const base = { text, ...(await this.files.save(path, text, expected)) };
      this.update(id, (tab) => ({ ...tab, base, found: { kind: 'text', ...base } }));
      return true;
    } catch (error) {
      if (!['changed', 'missing', 'exists'].includes(refusalIn(error) ?? '')) throw error;
      await this.read(id);
      return false;
    }
  }

  private inTurn<T>(task: () => Promise<T>): Promise<T> {
    const result = this.queue.then(task);
    this.queue = result.catch(() => undefined);
    return result;
  }

  private async attempt(
    doing: 'read' | 'save' | 'format' | 'delete',
    task: () => Promise<void>,
  ): Promise<void> {
    const working = doing === 'save' || doing === 'format' ? doing : undefined;
    if (working) this.set({ working, outcome: undefined });
    try {
      await this.inTurn(task);
    } catch (error) {
      this.set({ outcome: { kind: 'failed', doing, code: refusalIn(error), message: messageOf(error) } });
    }
    if (working && this.state.working === working) this.set({ working: undefined });
  }

  private set(patch: Partial<EditorState>): void {
    const before = this.state.tabs;
    this.state = { ...this.state, ...patch };
    const after = this.state.tabs;
    for (const tab of before) if (!after.includes(tab) && holdsWork(tab)) this.keep(tab.path);
    for (const tab of after) if (!before.includes(tab) && holdsWork(tab)) this.keep(tab.path, tab);
    for (const listener of this.listeners) listener();
  }
}
