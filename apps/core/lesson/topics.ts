import type { LessonSummary } from './summary';

/** The same for a lesson in every language. */
export function topicKeyOf({ topicKey, topic }: LessonSummary): string {
  return topicKey ?? topic;
}

/** A topic that the site does not know is shown as the lesson or its translation has it. */
export function topicName(lesson: LessonSummary, names: Record<string, string>): string {
  const key = topicKeyOf(lesson);
  return (Object.hasOwn(names, key) && names[key]) || lesson.topic;
}
