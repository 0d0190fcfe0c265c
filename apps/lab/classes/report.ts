import { groupBy, median, orderBy, pick, uniq } from 'es-toolkit';
import { hasPassed, type LessonRecord, recordOf, resultOf } from '../../core/attempt/record';
import { byName } from '../../core/by-name';
import type { ClassReport, Grade, LessonFigures, StepReport } from '../../core/classes/report';
import type { Lesson, Step } from '../../core/lesson/schema';
import { goalOf, quoted } from '../../core/lesson/views';
import { english } from '../../core/messages/catalogs';
import { msg } from '../../core/messages/message';
import { RULE_IDS } from '../../core/lesson/rule-ids';
import type { AttemptStory } from '../store/class-store';
import type { Store } from '../store/store';
import type { Classroom } from './classroom';

const MISSES_SHOWN = 3;

/** One member's attempts at one lesson, oldest first. */
interface Row {
  stories: AttemptStory[];
  record: LessonRecord;
}

export const memberRowOf = (stories: AttemptStory[], now: Date): Row => ({
  stories,
  record: recordOf(stories, now),
});

/** `lesson` is the version that the member last began. */
export function gradeOf(lesson: Lesson | undefined, { stories, record }: Row): Grade {
  const steps = lesson?.steps ?? [];
  const sums = resultOf(steps.flatMap(({ id }) => record.get(id) ?? []));
  const { alone, solution, skipped } = sums;
  const least = skipped > 0 ? 'skipped' : solution > 0 ? 'solution' : 'alone';
  const result = !lesson ? 'not-started' : alone + solution + skipped < steps.length ? 'unfinished' : least;
  return { ...sums, result, attempts: stories.map(({ id }) => id) };
}

export function stepReport(lesson: Lesson, step: Step, rows: Row[]): StepReport {
  const records = rows.flatMap(({ record }) => record.get(step.id) ?? []);
  const times = records.filter(hasPassed).map(({ spentMs }) => spentMs);
  const missed = rows.map(({ stories }) => stories.flatMap(({ misses }) => misses));
  const suspects = [
    ...lesson.guards.map((check) => ({ check, guard: true })),
    ...step.checks.map((check) => ({ check, guard: false })),
    ...RULE_IDS.flatMap((id) =>
      [true, false].map((guard) => ({ check: { id, goal: english(msg(`rule.${id}`)) }, guard })),
    ),
  ];
  const misses = suspects.map(({ check, guard }) => ({
    id: check.id,
    goal: quoted(goalOf(check), {}),
    guard,
    members: missed.filter((own) =>
      own.some((miss) => miss.stepId === step.id && miss.checkId === check.id && miss.guard === guard),
    ).length,
  }));
  return {
    id: step.id,
    title: quoted(step.title, {}),
    reached: records.length,
    ...pick(resultOf(records), ['alone', 'solution', 'skipped', 'hints']),
    medianMs: times.length > 0 ? median(times) : undefined,
    hinted: records.filter(({ hints }) => hints.length > 0).length,
    misses: orderBy(
      misses.filter(({ members }) => members > 0),
      ['members'],
      ['desc'],
    ).slice(0, MISSES_SHOWN),
  };
}

async function lessonReport(
  store: Store,
  room: Classroom,
  slug: string,
  memberIds: string[],
): Promise<{ figures: LessonFigures; grades: Grade[] }> {
  const stories: AttemptStory[] = [];
  for await (const story of store.classes.stories(room.record.id, slug)) stories.push(story);
  const versions = new Map<string | undefined, Lesson>();
  for (const hash of uniq(stories.map(({ lessonHash }) => lessonHash)))
    versions.set(hash, (await store.lessons.get(hash)).lesson);
  const byMember = groupBy(stories, ({ memberId }) => memberId ?? '');
  const rows = memberIds.map((id) => memberRowOf(byMember[id] ?? [], new Date()));
  const grades = rows.map((row) => gradeOf(versions.get(row.stories.at(-1)?.lessonHash), row));
  const started = grades.filter(({ result }) => result !== 'not-started');
  // As the class took it, which the site may since have changed.
  const lesson = versions.get(stories.at(-1)?.lessonHash) ?? room.lesson(slug);
  const figures = {
    slug,
    title: lesson?.title ?? slug,
    started: started.length,
    finished: started.filter(({ result }) => result !== 'unfinished').length,
    steps: lesson?.steps.map((step) => stepReport(lesson, step, rows)) ?? [],
  };
  return { figures, grades };
}

export async function reportOf(room: Classroom, store: Store): Promise<ClassReport> {
  const slugs = room.lessonsWith(() => true);
  const members: ClassReport['members'] = [...room.members.values()]
    .map(({ id, name }) => ({ id, name, grades: [] }))
    .sort((a, b) => byName.compare(a.name, b.name));
  const ids = members.map(({ id }) => id);
  const lessons: LessonFigures[] = [];
  for (const slug of slugs) {
    const { figures, grades } = await lessonReport(store, room, slug, ids);
    lessons.push(figures);
    for (const [index, grade] of grades.entries()) members[index]?.grades.push(grade);
  }
  return { lessons, members };
}
