import { countBy, groupBy, median, orderBy, sumBy, uniq } from 'es-toolkit';
import { byName } from '../../core/by-name';
import type { StepOutcome } from '../../core/classes/board';
import type { ClassReport, Grade, LessonFigures, StepReport } from '../../core/classes/report';
import type { Lesson, Step } from '../../core/lesson/schema';
import { goalOf, quoted } from '../../core/lesson/views';
import { english } from '../../core/messages/catalogs';
import { msg } from '../../core/messages/message';
import { RULE_IDS } from '../../core/rules/ids';
import type { Surroundings } from '../attempts/attempt';
import type { AttemptStory } from '../store/class-store';
import type { Classroom } from './classroom';
import { hasPassed, type Mark, Marks } from './marks';

const MISSES_SHOWN = 3;

function outcomesOf(marks: Mark[]): Record<StepOutcome, number> {
  const { alone = 0, solution = 0, skipped = 0 } = countBy(marks, ({ outcome }) => outcome ?? 'none');
  return { alone, solution, skipped };
}

/** `lesson` is the version that the member last began. */
export function gradeOf(lesson: Lesson | undefined, { byStep, attempts }: Marks): Grade {
  const steps = lesson?.steps ?? [];
  const marks = steps.flatMap(({ id }) => byStep.get(id) ?? []);
  const outcomes = outcomesOf(marks);
  const { alone, solution, skipped } = outcomes;
  const least = skipped > 0 ? 'skipped' : solution > 0 ? 'solution' : 'alone';
  return {
    ...outcomes,
    result: !lesson ? 'not-started' : alone + solution + skipped < steps.length ? 'unfinished' : least,
    hints: sumBy(marks, ({ hints }) => hints.size),
    spentMs: sumBy(marks, ({ spentMs }) => spentMs),
    attempts,
  };
}

export function stepReport(lesson: Lesson, step: Step, all: Marks[]): StepReport {
  const marks = all.flatMap(({ byStep }) => byStep.get(step.id) ?? []);
  const times = marks.filter(hasPassed).map(({ spentMs }) => spentMs);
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
    members: marks.filter((mark) =>
      mark.misses.some((miss) => miss.checkId === check.id && miss.guard === guard),
    ).length,
  }));
  return {
    id: step.id,
    title: quoted(step.title, {}),
    reached: marks.length,
    ...outcomesOf(marks),
    medianMs: times.length > 0 ? median(times) : undefined,
    hinted: marks.filter(({ hints }) => hints.size > 0).length,
    hints: sumBy(marks, ({ hints }) => hints.size),
    misses: orderBy(
      misses.filter(({ members }) => members > 0),
      ['members'],
      ['desc'],
    ).slice(0, MISSES_SHOWN),
  };
}

async function lessonReport(
  { store, catalog }: Surroundings,
  classId: string,
  slug: string,
  memberIds: string[],
): Promise<{ figures: LessonFigures; grades: Grade[] }> {
  const stories: AttemptStory[] = [];
  for await (const story of store.classes.stories(classId, slug)) stories.push(story);
  const versions = new Map<string | undefined, Lesson>();
  for (const hash of uniq(stories.map(({ lessonHash }) => lessonHash)))
    versions.set(hash, (await store.bundle(hash)).lesson);
  const byMember = groupBy(stories, ({ memberId }) => memberId ?? '');
  const rows = memberIds.map((id) => {
    const own = byMember[id] ?? [];
    const marks = new Marks(own);
    return { marks, grade: gradeOf(versions.get(own.at(-1)?.lessonHash), marks) };
  });
  const grades = rows.map(({ grade }) => grade);
  const started = grades.filter(({ result }) => result !== 'not-started');
  // As the class took it, which the site may since have changed.
  const lesson = versions.get(stories.at(-1)?.lessonHash) ?? catalog.get(slug)?.lesson;
  const marks = rows.map((row) => row.marks);
  const figures = {
    slug,
    title: lesson?.title ?? slug,
    started: started.length,
    finished: started.filter(({ result }) => result !== 'unfinished').length,
    steps: lesson?.steps.map((step) => stepReport(lesson, step, marks)) ?? [],
  };
  return { figures, grades };
}

export async function reportOf(room: Classroom, around: Surroundings): Promise<ClassReport> {
  const { id: classId } = room.record;
  const slugs = room.lessonsWith(() => true);
  const members: ClassReport['members'] = [...room.members.values()]
    .map(({ id, name }) => ({ id, name, grades: [] }))
    .sort((a, b) => byName.compare(a.name, b.name));
  const ids = members.map(({ id }) => id);
  const lessons: LessonFigures[] = [];
  for (const slug of slugs) {
    const { figures, grades } = await lessonReport(around, classId, slug, ids);
    lessons.push(figures);
    for (const [index, grade] of grades.entries()) members[index]?.grades.push(grade);
  }
  return { lessons, members };
}
