import { expect, test } from 'vitest';
import { findLessons, loadBundle } from '../lessons/load';
import { repairsOf } from './repairs';

test('every lesson has a repair, and where it has a step `fix`, that is the first', () => {
  for (const { slug, lesson } of findLessons([]).map((folder) => loadBundle(folder))) {
    const ids = repairsOf(lesson).map(({ id }) => id);
    expect(ids, slug).not.toEqual([]);
    expect(ids, slug).not.toContain('prove');
    if (lesson.steps.some(({ id }) => id === 'fix')) expect(ids[0], slug).toBe('fix');
  }
});
