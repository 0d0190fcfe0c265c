import { cpSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { Catalog } from '../lessons/catalog';
import { reload } from '../lessons/reload';
import { write, YAML } from '../lessons/test-lesson';
import { UnfitImage } from '../sandboxes/unfit-image';
import { ImageWatch } from './image-watch';

const NEVER_MS = 2 ** 30;
const naming = (image: string) => `${YAML}sandbox: { image: ${image} }\n`;
const missing = () => Promise.reject(new UnfitImage((recipe) => `Build ${recipe} now.`));

/** `demo` and `twin` share an image, and only `demo` has its recipe. */
async function open(watch = false) {
  const lesson = write({ 'lesson.yaml': naming('one'), 'image/Dockerfile': '' }, {}, 'demo');
  const add = (slug: string, yaml: string) => {
    const folder = join(dirname(lesson), slug);
    cpSync(write({ 'lesson.yaml': yaml }), folder, { recursive: true });
  };
  add('twin', naming('one'));
  add('plain', YAML);
  const log = vi.fn();
  const catalog = await Catalog.open({ folder: dirname(lesson), watch, log });
  const stopper = new AbortController();
  onTestFinished(() => (stopper.abort(), catalog.close()));
  const identify = vi.fn<() => Promise<string>>(missing);
  const images = new ImageWatch(catalog, Promise.resolve({ driver: { identify } }), stopper.signal);
  const listed = () => catalog.listed().map(({ slug }) => slug);
  return { lesson, catalog, log, identify, images, listed };
}

test('a lesson waits for its image, which is asked about once and told of once', async () => {
  const { lesson, log, identify, images, listed } = await open();
  expect(listed()).toEqual(['plain']);
  await Promise.all([images.start(NEVER_MS), images.look()]);
  expect(identify).toHaveBeenCalledOnce();
  await images.look();
  expect(log.mock.calls.flat()).toEqual([
    `The lesson demo waits for its image. Build ${lesson}/image now.`,
    'The lesson twin waits for its image. Build DIR now.',
  ]);
  identify.mockResolvedValue('id');
  await images.look();
  expect(listed()).toEqual(['demo', 'plain', 'twin']);
});

test('an outage unlists nothing, and lists nothing that was never seen', async () => {
  const { identify, images, listed } = await open();
  identify.mockRejectedValue(new Error('No answer.'));
  await images.start(NEVER_MS);
  expect(listed()).toEqual(['plain']);
  identify.mockResolvedValueOnce('id');
  await images.look();
  await images.look();
  expect(listed()).toEqual(['demo', 'plain', 'twin']);
  identify.mockImplementation(missing);
  await images.look();
  expect(listed()).toEqual(['plain']);
});

test('a reload leaves a waiting lesson as it is, and refuses nothing', async () => {
  const { catalog, images } = await open();
  await images.start(NEVER_MS);
  const changes = await reload(catalog, missing);
  expect(changes.map(({ change }) => change)).toEqual(['unchanged', 'unchanged', 'unchanged']);
});

test('an author’s preview says how to build it, and an image that they newly name is looked for at once', async () => {
  const { lesson, catalog, identify, images, listed } = await open(true);
  await images.start(NEVER_MS);
  const before = catalog.preview('demo');
  expect(before?.lessons).toMatchObject([
    { playable: false, problems: [{ message: `Build ${lesson}/image now.` }] },
  ]);
  identify.mockResolvedValue('id');
  writeFileSync(join(lesson, 'lesson.yaml'), naming('two'));
  await expect.poll(listed, { timeout: 30_000 }).toEqual(['demo', 'plain']);
  expect(catalog.preview('demo')?.lessons).toEqual([]);
  const { version } = catalog.preview() ?? {};
  await images.look();
  expect(catalog.preview()?.version).not.toBe(version);
});
