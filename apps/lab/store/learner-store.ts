import { COOKIE_DAYS, type Farewell } from '../../core/your-data';
import type { Prisma, PrismaClient } from './generated/client';

/** `replaced` is for a learner's first cookie, when others may have copies of it. */
type Ending = Farewell | 'replaced';

/** Of a browser. It has one of the two. */
export interface Standing {
  learner?: string;
  ended?: { why: Ending; at: Date };
}

export interface Relinking {
  learner: string;
  /** The one that asks. */
  browser: string;
  /** Takes its place, if its cookie has to go. */
  successor: string;
  /** The hash of the new link, if there is to be one. */
  link?: string;
}

const DAY_MS = 86_400_000;

const ended = (ending: Ending): { learner: null; ending: Ending; since: Date } => ({
  learner: null,
  ending,
  since: new Date(),
});

/** No browser has these cookies any more. One that was replaced stays, or it would be its learner's again. */
const outlived = (): Prisma.BrowserWhereInput => ({
  ending: { in: ['deleted', 'revoked'] },
  since: { lt: new Date(Date.now() - COOKIE_DAYS * DAY_MS) },
});

export interface StoredAttempt {
  id: string;
  slug: string;
  lessonHash: string;
  stepId: string | null;
  createdAt: Date;
  hasFiles: boolean;
  clearedAt?: Date | null;
}

export class LearnerStore {
  constructor(private readonly db: PrismaClient) {}

  /** Newest first. */
  async attempts(learner: string): Promise<StoredAttempt[]> {
    const rows = await this.db.attempt.findMany({
      where: { learner },
      orderBy: { createdAt: 'desc' },
      include: { snapshots: { select: { id: true } } },
    });
    return rows.map((row) => ({ ...row, hasFiles: row.snapshots.length > 0 }));
  }

  async linkMadeAt(learner: string): Promise<Date | undefined> {
    return (await this.db.privateLink.findUnique({ where: { learner } }))?.createdAt;
  }

  async linkedLearner(hash: string): Promise<string | undefined> {
    return (await this.db.privateLink.findUnique({ where: { hash } }))?.learner;
  }

  async standings(browsers: string[]): Promise<Standing[]> {
    const rows = await this.db.browser.findMany({ where: { hash: { in: browsers } } });
    const byHash = new Map(rows.map((row) => [row.hash, row]));
    return browsers.map((browser) => {
      const row = byHash.get(browser);
      if (row?.ending) return { ended: { why: row.ending as Ending, at: row.since } };
      return { learner: row?.learner ?? browser };
    });
  }

  /** Whether anything is stored of each, as a browser or as a learner. */
  async haveData(browsers: string[]): Promise<boolean[]> {
    const query = { where: { learner: { in: browsers } }, select: { learner: true } } as const;
    const [known, ...owned] = await this.db.$transaction([
      this.db.browser.findMany({ where: { hash: { in: browsers } }, select: { hash: true } }),
      this.db.browser.findMany(query),
      this.db.attempt.findMany(query),
      this.db.member.findMany(query),
      this.db.privateLink.findMany(query),
    ]);
    const found = new Set([...known.map(({ hash }) => hash), ...owned.flat().map(({ learner }) => learner)]);
    return browsers.map((browser) => found.has(browser));
  }

  /** False if there is no such link. */
  admit(link: string, browser: string): Promise<boolean> {
    return this.db.$transaction(async (db) => {
      // This locks the link, so a revocation either comes first, or waits and finds this browser.
      const [found] = await db.privateLink.updateManyAndReturn({
        where: { hash: link },
        data: { hash: link },
      });
      if (found) await db.browser.createMany({ data: { hash: browser, learner: found.learner } });
      return found !== undefined;
    });
  }

  /**
   * Revokes or replaces the learner's link, and ends every browser that came by a link but the one that asks.
   * Gives those that are left, or nothing if the one that asks has been ended itself.
   */
  relink({ learner, browser, successor, link }: Relinking): Promise<string[] | undefined> {
    return this.db.$transaction(async (db) => {
      // This locks the link, as above.
      const [earlier] = await db.privateLink.updateManyAndReturn({ where: { learner }, data: { learner } });
      if (await db.browser.count({ where: { hash: browser, learner: null } })) return undefined;
      await db.privateLink.deleteMany({ where: { learner } });
      if (link) {
        const data = { hash: link, learner, createdAt: new Date() };
        await db.privateLink.upsert({ where: { learner }, create: data, update: data });
      }
      await db.browser.deleteMany({ where: outlived() });
      await db.browser.updateMany({ where: { learner, hash: { not: browser } }, data: ended('revoked') });
      if (!earlier?.sealed) return [learner, browser];
      // Whoever used that link has the learner's first cookie.
      await db.browser.createMany({ data: { hash: learner, ...ended('replaced') }, skipDuplicates: true });
      if (browser !== learner) return [browser];
      await db.browser.createMany({ data: { hash: successor, learner } });
      return [successor];
    });
  }

  /** The browsers that came by the link of `from` become learners of their own. */
  async merge(from: string, to: string): Promise<void> {
    await this.db.$transaction([
      this.db.attempt.updateMany({ where: { learner: from }, data: { learner: to } }),
      this.db.member.updateMany({ where: { learner: from }, data: { learner: to } }),
      this.db.privateLink.deleteMany({ where: { learner: from } }),
      this.db.browser.deleteMany({ where: { learner: from } }),
    ]);
  }

  /** Returns the ids of the attempts. All else goes with them, and its foreign keys refuse a late write. */
  async erase(learner: string): Promise<string[]> {
    const gone = ended('deleted');
    const [attempts] = await this.db.$transaction([
      this.db.attempt.findMany({ where: { learner }, select: { id: true } }),
      this.db.attempt.deleteMany({ where: { learner } }),
      this.db.member.deleteMany({ where: { learner } }),
      this.db.privateLink.deleteMany({ where: { learner } }),
      this.db.browser.deleteMany({ where: outlived() }),
      // Each is told when it next comes.
      this.db.browser.updateMany({ where: { learner }, data: gone }),
      this.db.browser.upsert({ where: { hash: learner }, create: { hash: learner, ...gone }, update: gone }),
    ]);
    return attempts.map(({ id }) => id);
  }
}
