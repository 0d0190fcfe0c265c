import { dirname } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { Catalog } from '../lessons/catalog';
import { write, YAML } from '../lessons/test-lesson';
import { watchStacks } from './stack-watch';

test('a lesson is not offered while its stack cannot be built, which is told once and tried again', async () => {
  const lesson = write({ 'lesson.yaml': `${YAML}sandbox: { stack: terraform-1.15 }\n` });
  const log = vi.fn();
  const catalog = await Catalog.open({ folder: dirname(lesson), watch: false, log });
  const stopper = new AbortController();
  onTestFinished(() => (stopper.abort(), catalog.close()));
  const provide = vi.fn<() => Promise<void>>().mockRejectedValue(new Error('Too little disk.'));
  expect(catalog.listed()).toHaveLength(1);

  watchStacks(catalog, { provide }, stopper.signal, 1);
  await expect.poll(() => provide.mock.calls.length).toBeGreaterThan(2);
  expect(catalog.listed()).toEqual([]);
  provide.mockResolvedValue();
  await expect.poll(() => catalog.listed()).toHaveLength(1);
  expect(log.mock.calls.flat()).toEqual([
    'The lessons of the stack terraform-1.15 are not served. Too little disk.',
    'The lessons of the stack terraform-1.15 are served now.',
  ]);
});
