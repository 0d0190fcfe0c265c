/** A lesson with an image of its own, before that is built and after. */
import { randomBytes } from 'node:crypto';
import { mkdir, mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import type { LessonMatch } from '../apps/core/lesson/search';
import type { LessonSummary } from '../apps/core/lesson/summary';
import type { LessonView } from '../apps/core/views';
import { ignoring } from '../apps/lab/sandboxes/docker/engine-client';
import { tfgarden } from './support/cli';
import { Caller, newClass, newInstructor } from './support/instructor';
import { newLearner, PATIENT } from './support/learner';
import { startServer, type TestServer } from './support/server';

const IMAGE = `tfgarden.local/test-${randomBytes(4).toString('hex')}`;
const ERROR = 'Error: The trowel has lost its handle';

const lessonFile = (more: string) => `format: 1
title: Dig
summary: Dig a hole.
minutes: 1
topic: basics
${more}
steps:
  - id: dig
    title: Dig
    body: Dig.
    checks: [{ id: dug, message: No., file: { path: hole, includes: deep } }]
    success: Dug.
    solution: dig.sh
`;
const FILES = {
  'plain/lesson.yaml': lessonFile('next: [special]'),
  'plain/dig.sh': 'echo deep >hole\n',
  'special/lesson.yaml': lessonFile(`sandbox: { image: ${IMAGE} }\nerrors: ['${ERROR}']`),
  'special/dig.sh': 'cp /trowel hole\n',
  'special/image/Dockerfile': 'ARG BASE\nFROM $BASE\nCOPY trowel /\n',
  'special/image/trowel': `deep, with ${IMAGE}\n`,
  'later/lesson.yaml': lessonFile('prerequisites: [special]'),
  'later/dig.sh': 'echo deep >hole\n',
};

let server: TestServer;
let lessons: string;
let instructor: Caller;
let imageId: string | undefined;

const run = (...args: string[]) => tfgarden(args, server.installation);
const removeImage = (name = IMAGE) =>
  server.docker.getImage(name).remove({ force: true }).catch(ignoring(404));
const advice = () => `tfgarden image ${join(lessons, 'special/image')} --tag ${IMAGE}`;

/** Whether each way to the lesson leads there. */
async function ways() {
  const caller = new Caller(server.url);
  const has = (found: { slug: string }[]) => found.some(({ slug }) => slug === 'special');
  const { matches } = await caller.ask<{ matches: LessonMatch[] }>('POST', '/search', { text: ERROR });
  return {
    catalog: has(await caller.ask<LessonSummary[]>('GET', '/lessons')),
    page: (await caller.send('GET', '/lessons/special')).ok,
    search: has(matches),
    next: has((await caller.ask<LessonView>('GET', '/lessons/plain')).next),
    prerequisite: has((await caller.ask<LessonView>('GET', '/lessons/later')).prerequisites),
  };
}
const all = (open: boolean) => ({ catalog: open, page: open, search: open, next: open, prerequisite: open });

beforeAll(async () => {
  lessons = await mkdtemp(join(tmpdir(), 'tfgarden-lessons-'));
  for (const [path, text] of Object.entries(FILES)) {
    await mkdir(dirname(join(lessons, path)), { recursive: true });
    await writeFile(join(lessons, path), text);
  }
  server = await startServer(['--lessons', lessons]);
  instructor = await newInstructor(server.url, server.installation.dataDir, 'teacher@example.org');
});
afterAll(async () => {
  await server.stop('SIGINT');
  // By its id, since a sandbox kept it when its tag was removed.
  await Promise.all(
    (await server.containers()).map(({ Id }) => server.docker.getContainer(Id).remove({ force: true })),
  );
  await removeImage(imageId);
  await server.close();
  await rm(lessons, { recursive: true });
});

test('it is offered nowhere, and the log says how to build it', async () => {
  expect(await ways()).toEqual(all(false));
  await expect((await newLearner(server)).click('special')).rejects.toThrow('There is no lesson');
  await expect(newClass(instructor, { lessons: ['special'] })).rejects.toThrow('needs an image');
  expect(server.log()).toContain(advice());
});

test.each([['prepare'], ['test', '--solutions-only']])(
  '%s leaves it out and says so, but fails if it is named',
  async (...command) => {
    const unnamed = await run(...command, '--lessons', lessons);
    expect(unnamed.stdout).toContain('special: left out, since it needs an image of its own.');
    expect(unnamed.stdout).toContain(advice());
    expect(unnamed.stdout).toMatch(/^plain: (already prepared|proved)/m);
    expect(unnamed.status, unnamed.stderr).toBe(0);
    const named = await run(...command, 'plain', 'special', '--lessons', lessons);
    expect(named.stderr).toContain(advice());
    expect(named.status).toBe(2);
  },
);

test('a running server offers it once the advice is followed, and until the image is removed', async () => {
  const built = await run(...advice().split(' ').slice(1));
  expect(built.status, built.stderr).toBe(0);
  imageId = (await server.docker.getImage(IMAGE).inspect()).Id;
  await expect.poll(ways, PATIENT).toEqual(all(true));
  const { id, code } = await newClass(instructor, { lessons: ['plain', 'special'] });
  const learner = await newLearner(server);
  await learner.request('POST', '/join', { code, name: 'A' });
  await learner.begin('special', false, id);
  await learner.run('cp /trowel hole');
  expect((await learner.act('check')).finished).toBe(true);

  await removeImage();
  await expect.poll(ways, PATIENT).toEqual(all(false));
  const membership = (await (await learner.request('GET', `/classes/${id}`)).json()) as { lessons: object[] };
  expect(membership.lessons).toMatchObject([{ slug: 'plain' }]);
  expect((await learner.view()).finished).toBe(true);
});
