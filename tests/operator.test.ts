/** What an operator does for instructors: accounts, and lessons without a restart. */
import { once } from 'node:events';
import { cp, readFile, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import type { LessonView } from '../apps/core/views';
import type { LessonSummary } from '../apps/core/lesson/summary';
import { tfgarden } from './support/cli';
import { Caller, inviteLink, newClass, newInstructor, PASSWORD } from './support/instructor';
import { newLearner } from './support/learner';
import { startServer, type TestServer } from './support/server';

let server: TestServer;
let dataDir: string;

beforeAll(async () => {
  server = await startServer(['--lessons', 'tests/fixtures/lessons']);
  ({ dataDir } = server.installation);
});
afterAll(() => server?.close());

const anyone = () => new Caller(server.url);
const signIn = (email: string, password: string, caller = anyone()) =>
  caller.ask('POST', '/instructor/sign-in', { email, password });
const accept = (link: string, password: string, caller = anyone()) =>
  caller.ask('POST', '/instructor/invitation/accept', { secret: new URL(link).hash.slice(1), password });

describe('an account', () => {
  const email = 'teacher@example.org';

  test('is made by a link that works once, and recovered by one from while the server was down', async () => {
    const replaced = await inviteLink(dataDir, ' Teacher@Example.org');
    const link = await inviteLink(dataDir, email);
    expect(link).toContain(`${server.url}/instructor/welcome#`);
    await expect(signIn(email, PASSWORD)).rejects.toThrow('401');
    await expect(accept(replaced, PASSWORD)).rejects.toThrow('used, replaced or has expired');
    await expect(accept(link, 'short')).rejects.toThrow('12 to 128');
    const first = anyone();
    await accept(link, PASSWORD, first);
    await expect(accept(link, 'another long password')).rejects.toThrow('used, replaced or has expired');
    const { path } = await newClass(first, { lessons: ['notes'] });

    await server.stop('SIGINT');
    const recovery = await inviteLink(dataDir, email);
    await server.restart();
    await first.ask('GET', path);
    const second = anyone();
    await accept(recovery, 'a new long password', second);
    await second.ask('GET', path);
    await expect(first.ask('GET', path)).rejects.toThrow('401');
    await expect(signIn(email, PASSWORD)).rejects.toThrow('is wrong');
    for (const secret of [PASSWORD, new URL(recovery).hash.slice(1)])
      expect(server.log()).not.toContain(secret);
  });

  test('is shut out by a revocation, open board and all, and keeps its classes', async () => {
    const caller = anyone();
    await signIn(email, 'a new long password', caller);
    const { path } = await newClass(caller, { lessons: ['notes'] });
    const { socket } = await caller.follow(`${path}/board`);
    await Promise.all([tfgarden(['instructor', 'revoke', email], { dataDir }), once(socket, 'close')]);
    await expect(caller.ask('GET', path)).rejects.toThrow('401');
    expect((await tfgarden(['instructor', 'list'], { dataDir })).stdout).toBe(
      `${email}: 2 classes, no password\n`,
    );
    expect(await tfgarden(['instructor', 'invite', 'nobody'], { dataDir })).toMatchObject({
      stdout: '',
      stderr: expect.stringContaining('not an email address'),
    });
  });
});

describe('a reload', () => {
  const folder = () => join(dataDir, 'lessons', 'extra');
  const reload = () => tfgarden(['reload'], { dataDir });
  const title = async () => (await anyone().ask<LessonView>('GET', '/lessons/extra')).title;
  async function edit(name: string, from: string | RegExp, to: string) {
    const file = join(folder(), name);
    await writeFile(file, (await readFile(file, 'utf8')).replace(from, to));
  }

  test('adds and updates a lesson, and a running attempt keeps its version', async () => {
    await cp('tests/fixtures/lessons/notes', folder(), { recursive: true });
    await expect(title()).rejects.toThrow('404');
    expect(await reload()).toMatchObject({ status: 0, stdout: 'extra: added\nUnchanged: 1\n' });
    const learner = await newLearner(server);
    await learner.begin('extra');
    await edit('lesson.yaml', 'Take notes', 'Second edition');
    expect((await reload()).stdout).toContain('extra: updated');
    expect(await title()).toBe('Second edition');
    expect(await learner.view()).toMatchObject({
      lesson: { title: 'Take notes' },
      sandbox: { state: 'ready' },
    });
    await learner.act('end');
  });

  test('publishes no version that fails lint or its setup, and nor does a restart', async () => {
    await edit('lesson.yaml', 'Second edition', 'Third edition');
    await edit('lesson.yaml', 'minutes: 1', 'minutez: 1');
    expect(await reload()).toMatchObject({
      status: 1,
      stdout: expect.stringMatching(/not published; the earlier version stays\n[^]*minutez/),
    });
    await edit('lesson.yaml', 'minutez', 'minutes');
    await edit('setup.sh', /$/, '\necho out-of-seeds; false\n');
    expect(await reload()).toMatchObject({ status: 1, stdout: expect.stringContaining('out-of-seeds') });
    expect(await title()).toBe('Second edition');
    await server.restart();
    expect(await title()).toBe('Second edition');
    await edit('setup.sh', 'echo out-of-seeds; false', '');
    expect((await reload()).status).toBe(0);
    expect(await title()).toBe('Third edition');
  });

  test('can leave a lesson to the classes that have it, and take it away', async () => {
    await edit('lesson.yaml', 'minutes: 1', 'minutes: 1\nunlisted: true');
    await reload();
    const learner = await newLearner(server);
    expect((await anyone().ask<LessonSummary[]>('GET', '/lessons')).map(({ slug }) => slug)).toEqual([
      'notes',
    ]);
    expect(
      JSON.stringify(await anyone().ask('POST', '/search', { text: 'Third edition bucket' })),
    ).not.toContain('extra');
    expect((await fetch(`${server.url}/lessons/extra`)).status).toBe(404);
    const teacher = await newInstructor(server.url, dataDir, 'unlisted@example.org');
    const [without, having] = [
      await newClass(teacher, { lessons: ['notes'] }),
      await newClass(teacher, { lessons: ['extra'] }),
    ];
    for (const { code } of [without, having]) await learner.request('POST', '/join', { code, name: 'Ada' });
    for (const classId of [undefined, without.id])
      await expect(learner.click('extra', false, classId)).rejects.toThrow('no lesson');
    await learner.begin('extra', false, having.id);

    await rm(folder(), { recursive: true });
    expect((await reload()).stdout).toContain('extra: removed');
    expect((await learner.act('check')).lesson.title).toBe('Third edition');
    expect(await teacher.ask('GET', having.path)).toMatchObject({
      lessons: [{ title: 'Third edition', steps: { length: 2 } }],
    });
    expect(await teacher.ask('GET', `${having.path}/report`)).toMatchObject({
      lessons: [{ title: 'Third edition', started: 1 }],
    });
  });
});

// After the others, since it uses up this address's tries.
test('signing in is limited for an account, and for an address', async () => {
  await server.restart();
  const statuses = async (emails: string[]) =>
    (
      await Promise.all(
        emails.map((email) =>
          anyone().send('POST', '/instructor/sign-in', { email, password: 'a wrong password' }),
        ),
      )
    )
      .map(({ status }) => status)
      .sort();
  expect(await statuses(Array(11).fill('unlisted@example.org'))).toEqual([...Array(10).fill(401), 429]);
  expect(await statuses([...Array(10).keys()].map((index) => `guess${index}@example.org`))).toEqual([
    ...Array(9).fill(401),
    429,
  ]);
});

test('a stranger who uses up their tries keeps no instructor out', async () => {
  await server.restart('SIGINT', ['--lessons', 'tests/fixtures/lessons', '--trust-proxy', 'loopback']);
  const email = 'besieged@example.org';
  const from = (address: string) => new Caller(server.url, { 'x-forwarded-for': address });
  const [known, ofOther, stranger] = [from('192.0.2.1'), from('192.0.2.1'), from('192.0.2.1')];
  await accept(await inviteLink(dataDir, email), PASSWORD, known);
  await accept(await inviteLink(dataDir, 'other@example.org'), PASSWORD, ofOther);
  await known.ask('POST', '/instructor/sign-out');
  await Promise.allSettled(Array.from({ length: 25 }, () => signIn(email, 'a wrong password', stranger)));

  await signIn(email, PASSWORD, from('192.0.2.2'));
  await signIn(email, PASSWORD, known);
  for (const caller of [stranger, ofOther])
    await expect(signIn(email, PASSWORD, caller)).rejects.toThrow('429');
  // An invitation works there too, and its new password makes strangers of the old browsers.
  await accept(await inviteLink(dataDir, email), 'another long password', from('192.0.2.1'));
  await expect(signIn(email, 'another long password', known)).rejects.toThrow('429');
});
