import { expect, test } from 'vitest';
import type { Kind } from '../../../core/mutants/messages';
import { sample } from './sample';

test('kinds share the cap, and one that does not count is replaced', async () => {
  const names = ['changed 1', 'changed 2', 'changed 3', 'changed 4', 'dropped 1', 'dropped 2', 'shown 1'];
  const tried: string[] = [];
  await sample(
    names.map((name) => ({ name, kind: name.split(' ')[0] as Kind })),
    4,
    async ({ name }) => tried.push(name) > 0 && name !== 'dropped 1',
  );
  expect(tried).toEqual(['changed 1', 'dropped 1', 'shown 1', 'changed 2', 'dropped 2']);
});
