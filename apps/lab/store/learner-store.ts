import { groupBy, lowerFirst, maxBy, uniqBy } from 'es-toolkit';
import { COOKIE_DAYS, type Farewell } from '../../core/your-data';
import type { Attempt, Prisma, PrismaClient } from './generated/client';
import { type Table, tablesWith } from './tables';

/** `replaced` is for a cookie of which others may have copies. */
type Ending = Farewell | 'replaced';

/** Of a browser. It has one of the two. */
export interface BrowserStatus {
  learner?: string;
  ended?: { why: Ending; at: Date };
}

export interface Relinking {
  learner: string;
  /** The one that asks. */
  browser: string;
  /** The hash of the new link, if there is to be one. */
  link?: string;
}

export interface Succession {
  learner: string;
  browser: string;
  /** Takes that browser's place. */
  successor: string;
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

/** The browsers that came by a link, but for the one that asks. */
const guestsOf = (learner: string, asking: string): Prisma.BrowserWhereInput => ({
  learner,
  first: false,
  hash: { not: asking },
});

/** Locks the learner's link. Gives whether it is of the first release, and so gave out their first cookie. */
async function linkCopiesCookie(db: Prisma.TransactionClient, learner: string): Promise<boolean> {
  const [link] = await db.privateLink.updateManyAndReturn({ where: { learner }, data: { learner } });
  return Boolean(link?.sealed);
}

/** False if it has ended already. */
async function endFirstCookie(db: Prisma.TransactionClient, learner: string): Promise<boolean> {
  const data = { hash: learner, ...ended('replaced') };
  return (await db.browser.createMany({ data, skipDuplicates: true })).count === 1;
}

/** Of a table that has the column `learner`. */
interface LearnerRows {
  updateMany(query: { where: { learner: string }; data: { learner: string } }): Prisma.PrismaPromise<unknown>;
  deleteMany(query: { where: { learner: string } }): Prisma.PrismaPromise<unknown>;
}

export class LearnerStore {
  constructor(private readonly db: PrismaClient) {}

  /** Newest first. */
  async attempts(learner: string): Promise<(Attempt & { hasFiles: boolean })[]> {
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

  async hasGuests(learner: string, asking: string): Promise<boolean> {
    return (await this.db.browser.count({ where: guestsOf(learner, asking) })) > 0;
  }

  async linkedLearner(hash: string): Promise<string | undefined> {
    return (await this.db.privateLink.findUnique({ where: { hash } }))?.learner;
  }

  async standings(browsers: string[]): Promise<BrowserStatus[]> {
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

  /** A cookie has one successor, unless a link copied it: the learner's other browsers then need it until that goes. */
  replace({ learner, browser, successor }: Succession): Promise<void> {
    return this.db.$transaction(async (db) => {
      const admit = async (first: boolean): Promise<void> =>
        void (await db.browser.createMany({
          data: { hash: successor, learner, first },
          skipDuplicates: true,
        }));
      const copied = await linkCopiesCookie(db, learner);
      if (browser !== learner) {
        const where = { hash: browser, learner };
        const [row] = await db.browser.updateManyAndReturn({ where, data: ended('replaced') });
        if (row) await admit(row.first);
      } else if (copied) await admit(false);
      else if (await endFirstCookie(db, learner)) await admit(true);
    });
  }

  /**
   * Revokes or replaces the learner's link, ends every browser that came by a link but the one that asks, and gives
   * those that are left. Does nothing if the one that asks has `ended`, or has a cookie that the link has `copied`.
   */
  relink({ learner, browser, link }: Relinking): Promise<string[] | 'ended' | 'copied'> {
    return this.db.$transaction(async (db) => {
      const copied = await linkCopiesCookie(db, learner);
      if (await db.browser.count({ where: { hash: browser, learner: null } })) return 'ended';
      if (copied && browser === learner) return 'copied';
      await db.privateLink.deleteMany({ where: { learner } });
      if (link) {
        const data = { hash: link, learner, createdAt: new Date() };
        await db.privateLink.upsert({ where: { learner }, create: data, update: data });
      }
      await db.browser.deleteMany({ where: outlived() });
      await db.browser.updateMany({ where: guestsOf(learner, browser), data: ended('revoked') });
      if (copied) {
        await endFirstCookie(db, learner);
        await db.browser.updateMany({ where: { hash: browser }, data: { first: true } });
      }
      const left = (await db.browser.findMany({ where: { learner } })).map(({ hash }) => hash);
      return copied ? left : [learner, ...left];
    });
  }

  /** The browsers that came by the link of `from` become learners of their own. */
  async merge(from: string, to: string): Promise<void> {
    const where = { learner: from };
    await this.db.$transaction([
      this.db.attempt.updateMany({
        where: { id: { in: await this.furthest(from, to) } },
        data: { chosenAt: new Date() },
      }),
      ...this.rowsOf(tablesWith('merge', 'move')).map((rows) =>
        rows.updateMany({ where, data: { learner: to } }),
      ),
      ...this.rowsOf(tablesWith('merge', 'delete')).map((rows) => rows.deleteMany({ where })),
    ]);
  }

  /** All else goes with the attempts, and its foreign keys refuse a late write. */
  async erase(learner: string): Promise<void> {
    const gone = ended('deleted');
    await this.db.$transaction([
      ...this.rowsOf(tablesWith('erase', 'delete')).map((rows) => rows.deleteMany({ where: { learner } })),
      this.db.browser.deleteMany({ where: outlived() }),
      // Each is told when it next comes.
      this.db.browser.updateMany({ where: { learner }, data: gone }),
      this.db.browser.upsert({ where: { hash: learner }, create: { hash: learner, ...gone }, update: gone }),
    ]);
  }

  /** For each lesson that both have begun, of the two attempts that they would continue, the one that has got further. */
  private async furthest(...learners: string[]): Promise<string[]> {
    const rows = await this.db.attempt.findMany({
      where: { learner: { in: learners } },
      orderBy: { chosenAt: 'desc' },
      include: { member: true, steps: true, _count: { select: { journal: true, edits: true } } },
    });
    const reach = ({ steps, _count }: (typeof rows)[number]): number =>
      steps.filter(({ passedAt, skipped }) => passedAt ?? skipped).length * 1e6 +
      _count.journal +
      _count.edits;
    return Object.values(groupBy(rows, ({ slug, member }) => `${slug} ${member?.classId}`)).flatMap(
      (same) => {
        const chosen = uniqBy(same, ({ learner }) => learner);
        return chosen.length > 1 ? (maxBy(chosen, reach)?.id ?? []) : [];
      },
    );
  }

  private rowsOf(tables: Table[]): LearnerRows[] {
    return tables.map((table) => this.db[lowerFirst(table) as Uncapitalize<Table>] as unknown as LearnerRows);
  }
}
