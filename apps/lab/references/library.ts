import { deserialize, serialize } from 'node:v8';
import { once } from 'es-toolkit';
import { LRUCache } from 'lru-cache';
import pLimit from 'p-limit';
import { type Bundle, hasRules } from '../../core/lesson/bundle';
import { messageOf } from '../../core/problem';
import { outages } from '../host/outages';
import { NoRoom, type Sandbox, type SandboxDriver } from '../sandboxes/driver';
import type { Throwaways } from '../sandboxes/throwaways';
import type { PreparedSnapshots } from '../snapshots/prepared';
import { Gap, playLesson } from './play';
import type { References } from '../checks/references';

const NONE: References = { starts: {}, answers: {} };
/** Those that could not be made whole are never stored, and are tried again after this long. */
const RETRY_MS = 300_000;

/** Each lesson's references: made once, in the background, and kept beside its prepared snapshot. */
export class ReferenceLibrary {
  private readonly known = new LRUCache<string, References>({ max: 100 });
  /** By file. Calling one begins the work, or joins it. */
  private readonly wanted = new Map<string, () => Promise<References>>();
  /** By slug, the file that was last asked for. In a live preview each edit of a check makes the one before needless. */
  private readonly latest = new Map<string, string>();
  /** Files whose making has just failed. Only someone who waits for them has it tried again at once. */
  private readonly failed = new LRUCache<string, true>({ max: 100, ttl: RETRY_MS });
  private readonly background = pLimit(1);

  constructor(
    private readonly parts: { driver: SandboxDriver; prepared: PreparedSnapshots; throwaways: Throwaways },
    private readonly log: (message: string) => void,
  ) {}

  /** Nothing, if they are yet to be made. They then take their turn in the background. */
  async peek(bundle: Bundle): Promise<References | undefined> {
    const { file, references } = await this.find(bundle);
    this.latest.set(bundle.slug, file);
    // With guards alone they are needed only once one has broken and healed, which may be never.
    if (references ?? (this.wanted.has(file) || !bundle.lesson.steps.some(hasRules))) return references;
    if (this.failed.has(file)) return undefined;
    const make = this.makerOf(bundle, file);
    void this.background(async () => {
      if (this.latest.get(bundle.slug) === file) await make().catch(() => undefined);
      else if (this.wanted.get(file) === make) this.wanted.delete(file);
    });
    return undefined;
  }

  /** Someone is waiting, so the work begins at once. The caller must hold no place in the host's queue, or lend it. */
  async get(bundle: Bundle): Promise<References> {
    const { file, references } = await this.find(bundle);
    return references ?? this.makerOf(bundle, file)();
  }

  private async find(bundle: Bundle): Promise<{ file: string; references?: References }> {
    const { guards, steps } = bundle.lesson;
    if (guards.length === 0 && !steps.some(hasRules)) return { file: '', references: NONE };
    const { prepared } = this.parts;
    const file = await prepared.referencesFile(bundle);
    const kept = this.known.has(file) ? undefined : await prepared.read(file);
    if (kept) this.known.set(file, deserialize(kept) as References);
    return { file, references: this.known.get(file) };
  }

  private makerOf(bundle: Bundle, file: string): () => Promise<References> {
    const make =
      this.wanted.get(file) ?? once(() => this.make(bundle, file).finally(() => this.wanted.delete(file)));
    this.wanted.set(file, make);
    return make;
  }

  private async make(bundle: Bundle, file: string): Promise<References> {
    const { driver, prepared, throwaways } = this.parts;
    const play = async (): Promise<Uint8Array> => {
      const start = await prepared.get(bundle);
      const work = (sandbox: Sandbox): Promise<References> =>
        playLesson(sandbox, bundle, start, driver.images);
      return serialize(await throwaways.useNew(work, bundle.lesson.sandbox));
    };
    // Chance can make a sound solution miss too, so even a gap must show twice.
    const twice = (): Promise<Uint8Array> =>
      play().catch((first: unknown) =>
        play().catch((second: unknown) => {
          throw second instanceof Gap && !(first instanceof Gap) ? first : second;
        }),
      );
    try {
      const references = deserialize(await prepared.keep(file, twice)) as References;
      this.known.set(file, references);
      return references;
    } catch (error) {
      // These pass, and a verdict given meanwhile would stand for good.
      if (throwaways.isClosed || error instanceof NoRoom || (await outages.behind(error))) throw error;
      if (!(error instanceof Gap)) {
        this.log(`The references of ${bundle.slug} could not be made: ${messageOf(error)}`);
        this.failed.set(file, true);
        throw error;
      }
      this.log(`The rules are off in ${bundle.slug}, and its own checks judge alone: ${messageOf(error)}`);
      this.known.set(file, error.references, { ttl: RETRY_MS });
      return error.references;
    }
  }
}
