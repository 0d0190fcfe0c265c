import { keyBy } from 'es-toolkit';
import type { StoredAttempt } from '../../core/attempt/stored';
import type { Bundle } from '../../core/lesson/bundle';
import { batched } from '../shared/batched';
import type { PrismaClient } from './generated/client';
import type { LessonStore } from './lesson-store';

export interface NewAttempt {
  id: string;
  learner: string;
  member?: { id: string; classId: string };
}

interface Asked {
  learner: string;
  slug: string;
  memberId?: string;
}

/** What a click on the start button asks. A hundred clicks at once share a few queries. */
export class StartStore {
  private readonly makers = new WeakMap<Bundle, (attempt: NewAttempt) => Promise<StoredAttempt>>();

  constructor(
    private readonly db: PrismaClient,
    private readonly lessons: LessonStore,
  ) {}

  /** The attempt to continue: among that member's, or else among those made in no class. */
  readonly chosenId = batched(async (asked: Asked[]) => {
    const rows = await this.db.attempt.findMany({
      where: { learner: { in: asked.map(({ learner }) => learner) } },
      orderBy: { chosenAt: 'desc' },
      select: { id: true, learner: true, slug: true, memberId: true },
    });
    return asked.map(
      ({ learner, slug, memberId = null }) =>
        rows.find((row) => row.learner === learner && row.slug === slug && row.memberId === memberId)?.id,
    );
  });

  /** The new attempt is stored as `starting`. */
  async create(attempt: NewAttempt, bundle: Bundle): Promise<StoredAttempt> {
    // Alone, since a member who has just been removed would fail a whole batch.
    if (attempt.member) return (await this.createAll([attempt], bundle))[0] as StoredAttempt;
    const make = this.makers.get(bundle) ?? batched((wanted: NewAttempt[]) => this.createAll(wanted, bundle));
    this.makers.set(bundle, make);
    return make(attempt);
  }

  private async createAll(wanted: NewAttempt[], bundle: Bundle): Promise<StoredAttempt[]> {
    const common = { slug: bundle.slug, stepId: bundle.lesson.steps[0]?.id, status: 'starting' } as const;
    const rows = await this.lessons.withStored(bundle, (lessonHash) =>
      this.db.attempt.createManyAndReturn({
        data: wanted.map(({ id, learner, member }) => ({
          ...common,
          id,
          learner,
          memberId: member?.id,
          lessonHash,
        })),
      }),
    );
    const byId = keyBy(rows, ({ id }): string => id);
    return wanted.map(({ id, member }) => {
      const row = byId[id] as (typeof rows)[number];
      return { ...row, classId: member?.classId, status: common.status, facts: {}, steps: {}, undoable: [] };
    });
  }
}
