import { existsSync } from 'node:fs';
import { mkdir, readdir, readFile, rm, stat, utimes } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { deserialize, serialize } from 'node:v8';
import { pick } from 'es-toolkit';
import tar from 'tar-stream';
import { type Bundle, hasEntry, scriptOf } from '../../core/lesson/bundle';
import { PROJECT } from '../../core/sandbox-paths';
import { LessonSandbox } from '../checks/lesson-sandbox';
import { hashOf, lastingHashOf } from '../shared/hash';
import { writeWhole } from '../host/durable';
import type { SharedSetups } from '../replicas/shared-setups';
import { identityOf, imagesFor, type Sandbox, type SandboxDriver } from '../sandboxes/driver';
import type { HostQueue } from '../sandboxes/host-queue';
import type { Throwaways } from '../sandboxes/throwaways';
import type { Snapshot } from '../../core/snapshot';
import { stackOf } from '../../core/stacks/stacks';

function ifMissing(error: NodeJS.ErrnoException): undefined {
  if (error.code !== 'ENOENT') throw error;
}

/** Whether it starts from more than its files. */
function isPrepared({ lesson }: Bundle): boolean {
  return hasEntry(lesson) || lesson.sandbox.identities !== undefined;
}

function starterTar({ files }: Bundle): Promise<Buffer> {
  const archive = tar.pack();
  const root = PROJECT.slice(1);
  archive.entry({ name: root, type: 'directory' });
  for (const { path, base64, executable } of files) {
    archive.entry(
      { name: `${root}/${path}`, mode: executable ? 0o755 : 0o644 },
      Buffer.from(base64, 'base64'),
    );
  }
  archive.finalize();
  return buffer(archive);
}

/**
 * Each lesson as its setup leaves it. This is only a cache, since an attempt keeps its own copy, and
 * it is kept in files so that the authors' commands can share it with a running server.
 */
export class PreparedSnapshots {
  private readonly underWay = new Map<string, Promise<Snapshot>>();

  constructor(
    private readonly folder: string,
    private readonly driver: SandboxDriver,
    private readonly throwaways: Throwaways,
    private readonly queue: HostQueue,
    private readonly shared?: SharedSetups,
  ) {}

  /** Leaves out the text and the checks, so that mending a typo does not run the setup again. */
  private async fileFor(bundle: Bundle): Promise<string> {
    const { setup, remember, sandbox } = bundle.lesson;
    const scripts = [setup, ...Object.values(remember).map(({ script }) => script?.run)].map(
      (path) => path && scriptOf(bundle, path),
    );
    const images = await identityOf(this.driver, sandbox);
    const files = bundle.modules ? [bundle.files, lastingHashOf(bundle.modules)] : bundle.files;
    // The format of `serialize` belongs to the version of V8.
    return join(this.folder, hashOf([files, scripts, remember, sandbox, images, process.versions.v8]));
  }

  /** Where the lesson's references are kept. They also rest on its right answers, and on what judges those. */
  async referencesFile(bundle: Bundle): Promise<string> {
    const { guards, steps, faults } = bundle.lesson;
    const ofSteps = steps.map((step) =>
      pick(step, ['id', 'setup', 'remember', 'faults', 'checks', 'solution', 'accepts']),
    );
    const judged = JSON.stringify([guards, ofSteps, ...(faults ?? [])], (key, value: unknown) =>
      ['message', 'goal', 'prompt', 'choices'].includes(key) ? undefined : value,
    );
    const scripts = Object.entries(bundle.scripts).filter(([path]) => judged.includes(JSON.stringify(path)));
    return join(this.folder, hashOf([basename(await this.fileFor(bundle)), judged, scripts]));
  }

  async read(file: string): Promise<Uint8Array | undefined> {
    const kept = await readFile(file).catch(ifMissing);
    // The time of its last use is what `prune` goes by.
    if (kept) await utimes(file, new Date(), new Date()).catch(() => undefined);
    return kept;
  }

  /** Among replicas, only one makes it. */
  async keep(file: string, make: () => Promise<Uint8Array>): Promise<Uint8Array> {
    const bytes = await (this.shared?.get(basename(file), make) ?? make());
    await mkdir(this.folder, { recursive: true });
    await writeWhole(file, bytes);
    return bytes;
  }

  async isReady(bundle: Bundle): Promise<boolean> {
    if (!isPrepared(bundle)) return true;
    const file = await this.fileFor(bundle);
    return existsSync(file) || ((await this.shared?.store.has(basename(file))) ?? false);
  }

  /** `onSetup` is called if the lesson's setup must be waited for. */
  async get(bundle: Bundle, onSetup?: () => void): Promise<Snapshot> {
    if (!isPrepared(bundle)) return this.starter(bundle);
    const file = await this.fileFor(bundle);
    const kept = await this.read(file);
    if (kept) return deserialize(kept) as Snapshot;
    onSetup?.();
    const preparation =
      this.underWay.get(file) ?? this.prepare(bundle, file).finally(() => this.underWay.delete(file));
    this.underWay.set(file, preparation);
    return preparation;
  }

  /** Removes those last used before a time, unless one of these lessons starts from them. Returns how many. */
  async prune(served: Bundle[], usedBefore: Date): Promise<number> {
    // A lesson whose own image is missing cannot start from any.
    const files = served.flatMap((bundle) => [this.fileFor(bundle), this.referencesFile(bundle)]);
    const needed = await Promise.all(files.map((file) => file.catch(() => undefined)));
    await this.shared?.store.prune(
      needed.flatMap((file) => (file ? basename(file) : [])),
      usedBefore,
    );
    let removed = 0;
    for (const name of (await readdir(this.folder).catch(ifMissing)) ?? []) {
      const file = join(this.folder, name);
      const stats = await stat(file).catch(ifMissing);
      if (needed.includes(file) || !stats?.isFile() || stats.mtime >= usedBefore) continue;
      await rm(file, { force: true });
      removed += 1;
    }
    return removed;
  }

  private async starter(bundle: Bundle): Promise<Snapshot> {
    const start = { seq: 0, baseline: { from: null, seq: 0 } };
    const images = imagesFor(this.driver.images, bundle.lesson.sandbox);
    return {
      manifest: { format: 1, images, facts: {}, entered: false, start },
      files: await starterTar(bundle),
    };
  }

  private async prepare(bundle: Bundle, file: string): Promise<Snapshot> {
    const setUp = async (sandbox: Sandbox): Promise<Snapshot> => {
      // Whoever asked is waiting for it.
      await sandbox.prioritise();
      const lessonSandbox = await LessonSandbox.restore(sandbox, bundle, await this.starter(bundle));
      await lessonSandbox.declareIdentities();
      await lessonSandbox.setUp(bundle.lesson);
      await lessonSandbox.takeBaseline(null);
      return lessonSandbox.saveWhole(this.driver.images, false);
    };
    const run = async (): Promise<Uint8Array> =>
      serialize(await this.queue.run('restore', () => this.throwaways.use(setUp, bundle.lesson.sandbox)));
    await this.driver.provide(stackOf(bundle.lesson.sandbox));
    return deserialize(await this.keep(file, run)) as Snapshot;
  }
}
