import { deserialize, serialize } from 'node:v8';
import { LRUCache } from 'lru-cache';
import { type Bundle, hasRules } from '../../core/lesson/bundle';
import { messageOf } from '../../core/problem';
import type { SandboxDriver } from '../sandboxes/driver';
import type { Throwaways } from '../sandboxes/throwaways';
import type { PreparedSnapshots } from '../snapshots/prepared';
import { playLesson } from './play';
import type { References } from './reference';

const NONE: References = { starts: {}, answers: {} };
/** After a failure they are tried again, though not by every round. */
const RETRY_MS = 60_000;

/** Each lesson's references: made once, in the background, and kept beside its prepared snapshot. */
export class ReferenceLibrary {
  private readonly known = new LRUCache<string, References>({ max: 100 });
  private readonly underWay = new Map<string, Promise<References>>();

  constructor(
    private readonly parts: {
      driver: SandboxDriver;
      prepared: PreparedSnapshots;
      throwaways: Throwaways;
    },
    private readonly log: (message: string) => void,
  ) {}

  /** Nothing while they are being made, which this call begins if need be. */
  async peek(bundle: Bundle): Promise<References | undefined> {
    const { guards, steps } = bundle.lesson;
    if (guards.length === 0 && !steps.some(hasRules)) return NONE;
    const { prepared } = this.parts;
    const file = await prepared.referencesFile(bundle);
    if (!this.known.has(file) && !this.underWay.has(file)) {
      const kept = await prepared.read(file);
      if (kept) this.known.set(file, deserialize(kept) as References);
      else this.make(bundle, file).catch(() => undefined);
    }
    return this.known.get(file);
  }

  /** For a caller that holds no place in the host's queue, or has lent it. */
  async get(bundle: Bundle): Promise<References> {
    const ready = await this.peek(bundle);
    return ready ?? this.make(bundle, await this.parts.prepared.referencesFile(bundle));
  }

  private make(bundle: Bundle, file: string): Promise<References> {
    const ready = this.known.get(file);
    if (ready) return Promise.resolve(ready);
    const making =
      this.underWay.get(file) ?? this.play(bundle, file).finally(() => this.underWay.delete(file));
    this.underWay.set(file, making);
    return making;
  }

  private async play(bundle: Bundle, file: string): Promise<References> {
    const { driver, prepared, throwaways } = this.parts;
    const tell = (reason: string): void =>
      this.log(`The rules are off in ${bundle.slug}, and its own checks judge alone: ${reason}`);
    const run = async (): Promise<Uint8Array> => {
      const start = await prepared.get(bundle);
      const options = { images: driver.images, onGap: (reason: string) => tell(`${reason}.`) };
      return serialize(
        await throwaways.useInBackground(
          (sandbox) => playLesson(sandbox, bundle, start, options),
          bundle.lesson.sandbox.image,
        ),
      );
    };
    try {
      const references = deserialize(await prepared.keep(file, run)) as References;
      this.known.set(file, references);
      return references;
    } catch (error) {
      // A server that is stopping must not let a last round pass without the rules.
      if (throwaways.isClosed) throw error;
      tell(messageOf(error));
      this.known.set(file, NONE, { ttl: RETRY_MS });
      return NONE;
    }
  }
}
