import { expect, test, vi } from 'vitest';
import type { Bundle } from '../../core/lesson/bundle';
import { ReferenceLibrary } from './library';
import { Gap } from './play';
import type { References } from '../checks/references';

const bundle = { slug: 'one', lesson: { guards: [{}], steps: [], sandbox: {} } } as unknown as Bundle;
const whole: References = { starts: {}, answers: { read: [], fix: [] } };
const gap = new Gap('the solution of fix does not pass.', { starts: {}, answers: { read: [] } });
const lost = new Error('The sandbox is gone.');

/** Its plays fail in these ways, and then succeed. */
function libraryAfter(...failures: Error[]): ReferenceLibrary {
  const useNew = vi.fn().mockResolvedValue(whole);
  for (const failure of failures) useNew.mockRejectedValueOnce(failure);
  const prepared = {
    referencesFile: () => 'file',
    read: () => undefined,
    get: () => undefined,
    keep: (_: string, make: () => unknown) => make(),
  };
  return new ReferenceLibrary({ driver: {}, prepared, throwaways: { useNew } } as never, () => undefined);
}

test.each([
  [lost, lost],
  [lost, gap],
  [gap, lost],
])('a fault of ours leaves the rules on, and the next to wait tries again (%#)', async (...failures) => {
  const library = libraryAfter(...failures);
  await expect(library.get(bundle)).rejects.toBe(lost);
  expect(await library.peek(bundle)).toBeUndefined();
  expect(await library.get(bundle)).toEqual(whole);
});

test('only a gap that shows twice turns the rules off', async () => {
  expect(await libraryAfter(gap).get(bundle)).toEqual(whole);
  expect(await libraryAfter(gap, gap).get(bundle)).toEqual(gap.references);
});
