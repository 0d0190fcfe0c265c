import { EventEmitter } from 'node:events';
import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { basename, join, resolve } from 'node:path';
import { isEqual, omit, uniqBy } from 'es-toolkit';
import type { Bundle } from '../../core/lesson/bundle';
import { languagesOf } from '../../core/lesson/languages';
import { messageOf, Problem } from '../../core/problem';
import type { PreviewView } from '../../core/views';
import { type StackName, stackOf } from '../../core/stacks/stacks';
import { writeWhole } from '../host/durable';
import { hashOf } from '../shared/hash';
import { asPath } from './catalog-order';
import { type FolderWatch, watchFolder } from './catalog-watch';
import {
  BUNDLED_LESSONS,
  formatProblem,
  type LessonProblem,
  lessonsIn,
  type Loaded,
  LESSON_FILE,
  loadLesson,
} from './load';
import { lessonsInIfAny } from './library';
import { explainImage, imageKeyOf } from './own-image';
import { atTop, isError } from './problems';

/** The lessons whose files a reload refused, each with the version that is served instead. */
export type HeldLessons = {
  slug: string;
  /** The hash of the refused version, unless it does not even load. */
  refused?: string;
  served?: Bundle;
}[];

const heldFile = (dataDir: string): string => join(dataDir, 'held-lessons.json');

interface Entry {
  slug: string;
  folder: string;
  /** The last version that loaded. It stays the same object until the lesson changes. */
  bundle?: Bundle;
  hash?: string;
  /** Whether the files as they are now do not load. */
  broken: boolean;
  problems: LessonProblem[];
}

interface CatalogOptions {
  folder?: string;
  /** Its `lessons` folder is served too, and what a reload refused is remembered there. Not under watch. */
  dataDir?: string;
  watch?: boolean;
  log(message: string): void;
}

/** The lessons that a server offers. One broken lesson does not take the others down. */
export class Catalog extends EventEmitter<{ change: [] }> {
  private entries: Entry[] = [];
  private watch?: FolderWatch;
  /** Why each of these stacks cannot be had. */
  private readonly lacking = new Map<StackName, string>();
  /** Lessons' own images, as they were last seen. */
  private readonly images = new Map<string | undefined, { fault?: Error }>([[undefined, {}]]);

  private constructor(
    private readonly folder: string,
    private readonly log: CatalogOptions['log'],
    private readonly dataDir?: string,
  ) {
    super();
    this.setMaxListeners(0);
  }

  static async open({ folder = BUNDLED_LESSONS, dataDir, watch, log }: CatalogOptions): Promise<Catalog> {
    const catalog = new Catalog(folder, log, dataDir);
    if (watch && existsSync(folder)) {
      catalog.watch = await watchFolder(folder, (isTouched) => catalog.refresh(isTouched), log);
      catalog.refresh(() => true);
    } else {
      catalog.load(catalog.folders());
      if (dataDir) await catalog.holdBack(dataDir);
      if (catalog.all().length === 0) throw new Problem('There is no lesson to serve.');
    }
    return catalog;
  }

  get watching(): boolean {
    return this.watch !== undefined;
  }

  /** Even if its own image is not built. */
  loaded(slug: string): Bundle | undefined {
    return this.entries.find((entry) => entry.slug === slug)?.bundle;
  }

  /** Only one that can be played. */
  get(slug: string): Bundle | undefined {
    const bundle = this.loaded(slug);
    const image = bundle && this.images.get(imageKeyOf(bundle));
    return image && !image.fault && !this.lacking.has(stackOf(bundle.lesson.sandbox)) ? bundle : undefined;
  }

  /** Even those whose own images are not built. */
  all(): Bundle[] {
    return asPath(this.entries.flatMap(({ bundle }) => bundle ?? []));
  }

  /** What anyone may find and take. An author's preview lists everything. */
  listed(): Bundle[] {
    return this.all().filter(({ slug }) => this.getListed(slug));
  }

  getListed(slug: string): Bundle | undefined {
    const bundle = this.get(slug);
    return bundle?.lesson.unlisted && !this.watching ? undefined : bundle;
  }

  knowsImageOf(bundle: Bundle): boolean {
    return this.images.has(imageKeyOf(bundle));
  }

  /** With no `fault`, the lesson's own image is built. That counts for every lesson that shares it. */
  noteImage(bundle: Bundle, fault?: Error): void {
    const key = imageKeyOf(bundle);
    const before = this.images.get(key);
    if (before && before.fault?.message === fault?.message) return;
    this.images.set(key, { fault });
    for (const { slug, folder } of this.entries.filter(
      (one) => one.bundle && imageKeyOf(one.bundle) === key,
    )) {
      if (fault) this.log(`The lesson ${slug} waits for its image. ${explainImage(fault, folder)}`);
      else if (before) this.log(`The lesson ${slug} has its image now, and is served.`);
    }
    this.emit('change');
  }

  /** With no `obstacle`, the stack's images are there. */
  noteStack(stack: StackName, obstacle?: string): void {
    if (this.lacking.get(stack) === obstacle) return;
    if (obstacle === undefined) this.lacking.delete(stack);
    else this.lacking.set(stack, obstacle);
    const news = obstacle === undefined ? 'are served now.' : `are not served. ${obstacle}`;
    this.log(`The lessons of the stack ${stack} ${news}`);
    this.emit('change');
  }

  /** As they are on the disk now. One in the data folder takes the place of another of its slug. */
  folders(): string[] {
    const added = this.dataDir ? lessonsInIfAny(join(this.dataDir, 'lessons')) : [];
    const all = [...lessonsIn(this.folder), ...added];
    return uniqBy(all.reverse(), (folder) => basename(resolve(folder))).reverse();
  }

  /** Serves exactly these from now on, and remembers what is `held` for the next start. */
  async publish(versions: { folder: string; bundle: Bundle }[], held: HeldLessons): Promise<void> {
    if (this.dataDir) await writeWhole(heldFile(this.dataDir), JSON.stringify(held));
    this.entries = versions.map((one) => ({ ...one, slug: one.bundle.slug, broken: false, problems: [] }));
    this.emit('change');
  }

  /** A restart must not publish what a reload refused. A lesson that has been mended since is let go. */
  private async holdBack(dataDir: string): Promise<void> {
    if (!existsSync(heldFile(dataDir))) return;
    const held = JSON.parse(await readFile(heldFile(dataDir), 'utf8')) as HeldLessons;
    const lasting = held.filter(({ slug, refused, served }) => {
      const entry = this.entries.find((one) => one.slug === slug);
      if (!entry || (entry.bundle && entry.hash !== refused)) return false;
      entry.bundle = served;
      const standing = served ? 'stays at its last published version' : 'is left out';
      this.log(`The lesson ${slug} ${standing}, since a reload refused it.`);
      return true;
    });
    if (lasting.length < held.length) await writeWhole(heldFile(dataDir), JSON.stringify(lasting));
  }

  /** Only under watch, since problems name the author's files. Without a slug, of every lesson. */
  preview(slug?: string): PreviewView | undefined {
    if (!this.watching) return undefined;
    const lessons = this.entries
      .map((entry) => this.previewOf(entry))
      .filter((report) => report.problems.length > 0 && report.slug === (slug ?? report.slug));
    return { version: this.version, folder: this.folder, lessons };
  }

  private previewOf({ slug, folder, bundle, broken, problems }: Entry): PreviewView['lessons'][number] {
    const fault = bundle && this.images.get(imageKeyOf(bundle))?.fault;
    if (!fault) return { slug, broken, playable: Boolean(bundle), problems };
    const unbuilt = { file: join(folder, LESSON_FILE), ...atTop(explainImage(fault, folder)) };
    return { slug, broken: true, playable: false, problems: [unbuilt, ...problems] };
  }

  async close(): Promise<void> {
    await this.watch?.close();
  }

  private get version(): string {
    return hashOf(this.entries.map(({ slug, hash, problems }) => [slug, hash, problems, !this.get(slug)]));
  }

  private refresh(isTouched: (folder: string) => boolean): void {
    const before = this.version;
    // A lesson lasts as long as its folder, since an editor may take its file away while saving it.
    const known = this.entries.map(({ folder }) => folder).filter((folder) => existsSync(folder));
    const folders = [...new Set([...this.lessonFolders(), ...known])].sort();
    // Which lessons there are decides the others' warnings about prerequisites.
    const sameLessons = isEqual(
      folders,
      this.entries.map(({ folder }) => folder),
    );
    this.load(folders, (folder) => sameLessons && !isTouched(folder));
    this.watch?.include(this.entries.map(({ folder }) => folder));
    if (this.version !== before) this.emit('change');
  }

  private lessonFolders(): string[] {
    try {
      return lessonsIn(this.folder);
    } catch (error) {
      this.log(messageOf(error));
      return [];
    }
  }

  private load(folders: string[], isCurrent?: (folder: string) => boolean): void {
    this.entries = folders.map((folder) => {
      const before = this.entries.find((entry) => entry.folder === folder);
      if (before && isCurrent?.(folder)) return before;
      const loaded = loadLesson(folder);
      const { slug, problems } = loaded;
      const bundle = brokeOnlyTranslation(before?.bundle, loaded) ? undefined : loaded.bundle;
      const hash = bundle ? hashOf(bundle) : before?.hash;
      const served = hash === before?.hash ? before?.bundle : bundle;
      const entry = { slug, folder, bundle: served, hash, broken: !bundle, problems };
      if (!isEqual(problems, before?.problems ?? [])) this.log(reportOn(entry));
      return entry;
    });
  }
}

/** A translator's slip should not turn their page back into the original language. */
function brokeOnlyTranslation(before: Bundle | undefined, { bundle, problems }: Loaded): boolean {
  if (!before || !bundle || !problems.some(isError)) return false;
  const original = (of: Bundle): object => omit(of, ['translations', 'pictures']);
  return (
    languagesOf(bundle).length < languagesOf(before).length && isEqual(original(before), original(bundle))
  );
}

function reportOn({ slug, bundle, broken, problems }: Entry): string {
  if (problems.length === 0) return `The lesson ${slug} has no problems now.`;
  const standing = !broken
    ? 'is served, but has problems'
    : bundle
      ? 'stays at its last good version'
      : 'is left out';
  return [`The lesson ${slug} ${standing}:`, ...problems.map(formatProblem)].join('\n  ');
}
