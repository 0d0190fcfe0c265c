import { mapValues, pick, upperFirst } from 'es-toolkit';
import { PROJECT } from '../sandbox-paths';
import type { LessonSummary, LessonText } from './summary';
import type { Bundle } from './bundle';
import { type Facts, withFacts, withPlaceholders } from '../fields/facts';

export function quoted(text: string, facts: Facts): string {
  return withPlaceholders(withFacts(text, facts));
}

export function goalOf(check: { id: string; goal?: string }): string {
  return check.goal ?? upperFirst(check.id.replaceAll('-', ' '));
}

export function lessonSummary({ slug, lesson }: Bundle): LessonSummary {
  const { title, summary, language, topic, minutes } = lesson;
  return { slug, title, summary, language, topic, minutes, stepCount: lesson.steps.length };
}

/** Holds no hint, check or answer. */
export function lessonView(bundle: Bundle, idleMinutes: number, facts: Facts = {}): LessonText {
  const { story = '', sandbox, steps, recap, reading } = bundle.lesson;
  return {
    ...lessonSummary(bundle),
    story: quoted(story, facts),
    sandbox: { ...pick(sandbox, ['stack', 'engine', 'clouds', 'image']), project: PROJECT, idleMinutes },
    steps: steps.map(({ id, title, body }) => ({
      id,
      title: quoted(title, facts),
      body: quoted(body, facts),
    })),
    recap: {
      text: quoted(recap?.text ?? '', facts),
      commands: (recap?.commands ?? []).map((entry) => mapValues(entry, (text) => quoted(text, facts))),
      concepts: (recap?.concepts ?? []).map((entry) => mapValues(entry, (text) => quoted(text, facts))),
    },
    reading,
  };
}
