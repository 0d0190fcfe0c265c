import { gunzipSync, gzipSync } from 'node:zlib';
import type { Bundle } from '../../core/lesson/bundle';
import { hashOf } from '../shared/hash';
import type { PrismaClient } from './generated/client';
import { own } from './snapshot-packing';

const FOREIGN_KEY_VIOLATED = 'P2003';

/** The versions of lessons that attempts began with, by the hash of their content. */
export class LessonStore {
  /** So that a class that starts together hashes and stores its lesson once. */
  private readonly kept = new WeakMap<Bundle, Promise<string>>();

  constructor(private readonly db: PrismaClient) {}

  async get(hash: string): Promise<Bundle> {
    const { bundle } = await this.db.lessonVersion.findUniqueOrThrow({ where: { hash } });
    return JSON.parse(gunzipSync(bundle).toString()) as Bundle;
  }

  /** Runs a write that refers to the lesson by its hash. If the lesson was pruned meanwhile, it is stored again. */
  async withStored<T>(bundle: Bundle, write: (hash: string) => Promise<T>): Promise<T> {
    const keeping = this.kept.get(bundle) ?? this.keep(bundle);
    this.kept.set(bundle, keeping);
    try {
      return await write(await keeping);
    } catch (error) {
      this.kept.delete(bundle);
      if ((error as { code?: string }).code !== FOREIGN_KEY_VIOLATED) throw error;
      return write(await this.keep(bundle));
    }
  }

  /** Returns its hash. */
  async keep(bundle: Bundle): Promise<string> {
    const hash = hashOf(bundle);
    if ((await this.db.lessonVersion.count({ where: { hash } })) === 0) {
      const data = { hash, slug: bundle.slug, bundle: own(gzipSync(JSON.stringify(bundle))) };
      await this.db.lessonVersion.createMany({ data, skipDuplicates: true });
    }
    return hash;
  }

  /** Removes those that no attempt has, and returns how many. An attempt at a served one may be about to be made. */
  async prune(served: Bundle[], storedBefore: Date): Promise<number> {
    const where = {
      attempts: { none: {} },
      hash: { notIn: served.map(hashOf) },
      createdAt: { lt: storedBefore },
    };
    return (await this.db.lessonVersion.deleteMany({ where })).count;
  }
}
