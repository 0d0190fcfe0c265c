import { findLessons } from '../../apps/lab/lessons/load';

/** For what is too slow to do with every lesson. Between them they have both stacks, both clouds, a trial and the largest services. */
export function sampleLessons(): string[] {
  return findLessons([
    'azure-subnet-conflict',
    'cycle-error',
    'read-the-error',
    'tainted-resource',
    'upgrade-aws-6',
    'whitespace-changes',
  ]);
}
