/** A class is one assignment, with all its attempts. So is each learner, with their attempts outside classes. */
import type { Belonging } from '../store/assignment-store';

export const learnerKey = (learner: string): string => `learner:${learner}`;
export const classKey = (classId: string): string => `class:${classId}`;
export const setupKey = (hash: string): string => `setup:${hash}`;

export function keyOf({ learner, classId }: Omit<Belonging, 'id'>): string {
  return classId ? classKey(classId) : learnerKey(learner);
}

/** Nothing, for an assignment that has no attempts. */
export function subjectOf(key: string): { classId: string } | { learner: string } | undefined {
  const [kind, id = ''] = key.split(':');
  return kind === 'class' ? { classId: id } : kind === 'learner' ? { learner: id } : undefined;
}
