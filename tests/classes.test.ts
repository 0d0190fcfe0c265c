/** Who may do what in a class, and what its results say, through the API of a real server. */
import { once } from 'node:events';
import { appendFile, cp, mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parse } from 'csv-parse/sync';
import { afterAll, afterEach, beforeAll, describe, expect, test } from 'vitest';
import type { Board, Dashboard, WatchView } from '../apps/core/classes/board';
import type { MembershipView } from '../apps/core/classes/member-views';
import type { ClassReport } from '../apps/core/classes/report';
import { Caller, newClass, newInstructor } from './support/instructor';
import { currentStep, type Learner, newLearner, PATIENT } from './support/learner';
import { routeTable } from './support/routes';
import { startServer, type TestServer } from './support/server';
import { Visitor } from './support/visitor';

const SIGNING_IN = /\/instructor\/(sign-in|sign-out|invitation)/;
const GUARDED = routeTable().filter(
  (route) => route.includes(' /api/v1/instructor/') && !SIGNING_IN.test(route),
);
const NOBODYS = '00000000-0000-4000-8000-000000000000';

type Taught = Awaited<ReturnType<typeof newClass>>;

let server: TestServer;
let removeLessons: () => Promise<void>;
let mine: Caller, other: Caller;
let made: Taught[] = [];

beforeAll(async () => {
  const lessons = await mkdtemp(join(tmpdir(), 'tfgarden-lessons-'));
  for (const slug of ['notes', 'other'])
    await cp('tests/fixtures/lessons/notes', join(lessons, slug), { recursive: true });
  await appendFile(join(lessons, 'notes', 'lesson.yaml'), 'recap: { text: Say the magic word. }\n');
  removeLessons = () => rm(lessons, { recursive: true });
  // The end of a sandbox's life is a little later than its end for being idle.
  server = await startServer(['--life-minutes', '50', '--lessons', lessons, '--sandboxes-per-address', '1']);
  mine = await newInstructor(server.url, server.installation.dataDir, 'mine@example.org');
  other = await newInstructor(server.url, server.installation.dataDir, 'other@example.org');
});
afterEach(async () => {
  for (const { path } of made) await mine.send('DELETE', path);
  made = [];
});
afterAll(() => server?.close().then(removeLessons));

async function open(settings: object = {}) {
  const taught = await newClass(mine, { lessons: ['notes'], ...settings });
  made.push(taught);
  return taught;
}

const boardOf = ({ path }: Taught) => mine.ask<Board>('GET', path);
const change = (taught: Taught, settings: object) =>
  mine.ask('POST', taught.path, { ...taught, ...settings });

async function member({ code }: Taught, name: string, learner?: Learner) {
  learner ??= await newLearner(server);
  const response = await learner.request('POST', '/join', { code, name });
  if (!response.ok) throw new Error(await response.text());
  return learner;
}

/** The status of a route or a socket's handshake, with a body that any of them would take. */
async function statusOf(route: string, cookie: string, ids: Record<string, string>) {
  const [method = '', pattern = ''] = route.split(' ');
  const path = `${pattern.replace(/:(\w+)/g, (_, name: string) => ids[name] ?? NOBODYS)}?path=token.txt`;
  if (method === 'SOCKET') {
    const caller = Object.defineProperty(new Caller(server.url), 'cookie', { value: cookie });
    return caller.follow(path.replace('/api/v1', '')).then(
      ({ socket }) => (socket.close(), 101),
      ({ message }: Error) => Number(/\d+$/.exec(message)?.[0]),
    );
  }
  const body = { name: 'Taken', lessons: ['notes'], text: 'Intruding', step: 'first', count: 0 };
  return (
    await fetch(server.url + path, {
      method,
      headers: { cookie },
      body: method === 'GET' ? undefined : JSON.stringify(body),
    })
  ).status;
}

test('only its instructor reaches a class, and through it only the attempts made in it', async () => {
  const [taught, second] = [await open(), await open()];
  const theirs = await newClass(other, { lessons: ['notes'] });
  const learner = await member(taught, 'Ada');
  const outside = (await learner.click('notes')).id;
  await learner.act('end');
  const inside = (await learner.begin('notes', false, taught.id)).id;
  expect(inside).not.toBe(outside);
  const before = await boardOf(taught);
  const ids = { class: taught.id, attempt: inside, member: before.members[0]?.id ?? '' };
  expect(GUARDED.length).toBeGreaterThan(15);

  for (const route of GUARDED) {
    for (const cookie of [learner.cookie, '', `${learner.cookie}; tfgarden.session_token=guess`])
      expect(await statusOf(route, cookie, ids), route).toBe(401);
    if (route.includes(':class')) expect(await statusOf(route, other.cookie, ids), route).toBe(404);
    if (/:attempt|:member/.test(route)) {
      expect(await statusOf(route, other.cookie, { ...ids, class: theirs.id }), route).toBe(404);
      expect(await statusOf(route, mine.cookie, { ...ids, class: second.id }), route).toBe(404);
    }
    if (route.includes(':attempt'))
      expect(await statusOf(route, mine.cookie, { ...ids, attempt: outside }), route).toBe(404);
  }
  expect((await other.ask<Dashboard>('GET', '/instructor/classes')).classes.map(({ id }) => id)).toEqual([
    theirs.id,
  ]);
  expect(await boardOf(taught)).toMatchObject({
    class: before.class,
    messages: [],
    members: [{ name: 'Ada' }],
  });
  expect(JSON.stringify([before, await mine.ask('GET', `${taught.path}/report`)])).not.toContain(outside);
  // Being its instructor gives no hand in a learner's sandbox.
  expect(await statusOf('SOCKET /api/v1/attempts/:attempt/terminal', mine.cookie, ids)).toBe(404);
  const stranger = await newLearner(server);
  for (const route of routeTable().filter((one) => / (\/api\/v1)?\/classes\/:class/.test(one)))
    expect(await statusOf(route, stranger.cookie, { ...ids, slug: 'notes' }), route).toBe(404);
  await expect(stranger.click('notes', false, taught.id)).rejects.toThrow('no such class');

  // Files are shown only while the learner is told, and the same calls do work for the class's instructor.
  const files = 'GET /api/v1/instructor/classes/:class/attempts/:attempt/file';
  expect(await statusOf(files, mine.cookie, ids)).toBe(409);
  await mine.follow(`${taught.path}/attempts/${inside}/watch`);
  expect((await learner.view()).class?.watched).toBe(true);
  for (const route of GUARDED.filter((one) => one.includes(':class') && !one.startsWith('DELETE')))
    expect([200, 101], route).toContain(await statusOf(route, mine.cookie, ids));
});

describe('joining', () => {
  test('stops at the size, and takes no name twice, empty or too long', async () => {
    const taught = await open({ size: 2 });
    const zoe = await member(taught, '  Zoe\u0308   K ');
    await expect(member(taught, 'zoë k')).rejects.toThrow('has that name');
    for (const name of [' ', '\u200b', 'x'.repeat(61), 'a\u202eb', 'a\0'])
      await expect(member(taught, name)).rejects.toThrow('1 to 60 printable');
    const rush = await Promise.allSettled(['Bo', 'Bo2', 'Bo3'].map((name) => member(taught, name)));
    expect(rush.filter(({ status }) => status === 'fulfilled')).toHaveLength(1);
    await expect(member(taught, 'Late')).rejects.toThrow('is full');
    expect((await boardOf(taught)).members[0]?.name).toBe('Zoë K');
    await member(taught, 'Zoë Kim', zoe);
    expect((await boardOf(taught)).members.map(({ name }) => name)).toEqual([
      'Zoë Kim',
      expect.stringMatching(/^Bo/),
    ]);
    await expect(change(taught, { size: 1 })).rejects.toThrow('has 2 members');
    await expect(member({ ...taught, code: 'BBBBBBBB' }, 'Lost')).rejects.toThrow('No class has that code');
  });

  test('is open before the class is, and nothing starts outside its dates', async () => {
    const inHours = (hours: number) => new Date(Date.now() + hours * 3_600_000).toISOString();
    await expect(open({ opensAt: inHours(2), closesAt: inHours(1) })).rejects.toThrow('must open before');
    const taught = await open({ opensAt: inHours(1) });
    const early = await member(taught, 'Early');
    expect(
      ((await (await early.request('GET', `/classes/${taught.id}`)).json()) as MembershipView).lessons,
    ).toEqual([]);
    await expect(early.click('notes', false, taught.id)).rejects.toThrow('not opened yet');
    await change(taught, { opensAt: null, closesAt: inHours(-1) });
    await expect(early.click('notes', false, taught.id)).rejects.toThrow('has closed');
    await expect(member(taught, 'Late')).rejects.toThrow('has closed');
  });
});

test('results tell solved alone, with the solution and skipped apart, outlast a restart, and go with the class', async () => {
  const taught = await open({ size: 4 });
  const [alone, helped, skipper] = await Promise.all([
    member(taught, 'Alone'),
    member(taught, 'Helped'),
    member(taught, 'Skipper'),
  ]);
  await member(taught, '007');
  const all = [alone, helped, skipper];
  // The address's limit of one does not hold for members, and they use none of it.
  await Promise.all(all.map((learner) => learner.begin('notes', false, taught.id)));
  const [outsider, refused] = [await newLearner(server), await newLearner(server)];
  await outsider.click('notes');
  await expect(refused.click('notes')).rejects.toThrow('limit');
  await outsider.act('end');

  await Promise.all(all.map((learner) => learner.until(({ verdict, checking }) => verdict && !checking)));
  expect((await boardOf(taught)).groups).toEqual([]);
  for (const learner of [alone, helped]) {
    await learner.run('echo now > note.txt');
    // The first comes to the second check, and the next is stuck on it.
    await learner.act('check');
    await learner.act('check');
  }
  expect((await boardOf(taught)).groups).toMatchObject([
    { key: 'check first polite', members: { length: 2 } },
  ]);

  async function showsRecap({ cookie, view }: Learner) {
    const page = await fetch(`${server.url}/classes/${taught.id}/lessons/notes`, { headers: { cookie } });
    return [await page.text(), JSON.stringify(await view())].map((text) =>
      text.includes('Say the magic word'),
    );
  }
  await helped.act('hint');
  await helped.act('hint');
  await change(taught, { solutions: false });
  for (const action of ['solution', 'skip'])
    await expect(helped.act(action, { step: 'first' })).rejects.toThrow('turned off');
  expect(await showsRecap(helped)).toEqual([false, false]);
  await change(taught, { solutions: true });
  expect(await showsRecap(helped)).toEqual([true, true]);
  await helped.act('solution', { step: 'first' });
  // Starting over does not unsee it.
  await helped.begin('notes', true, taught.id);
  await skipper.act('skip', { step: 'first' });
  for (const learner of [alone, helped]) {
    await learner.run('echo please > note.txt');
    await learner.act('check');
  }
  for (const learner of all) {
    await learner.until(
      (view) => currentStep(view) === 'second' && view.sandbox.state === 'ready' && view.verdict,
    );
    await learner.act('reply', { question: 'colour', reply: 'chartreuse' });
    await learner.until(({ finished }) => finished);
  }
  const { id } = await alone.view();
  await change(taught, { solutions: false });
  expect(await (await alone.request('GET', `/attempts/${id}/debrief`)).text()).not.toContain('echo please');
  expect(await showsRecap(alone)).toEqual([true, true]);
  expect((await alone.request('GET', `/attempts/${id}/debrief/reference`)).status).toBe(409);

  await server.restart();
  const csv = await (await mine.send('GET', `${taught.path}/gradebook.csv`)).text();
  expect(
    parse(csv)
      .map((row: string[]) => row.slice(0, 6))
      .slice(1),
  ).toEqual([
    ["'007", 'Not started', '0', '0', '0', '0'],
    ['Alone', 'Solved alone', '2', '0', '0', '0'],
    ['Helped', 'Solved with the solution', '1', '1', '0', '2'],
    ['Skipper', 'Skipped steps', '1', '0', '1', '0'],
  ]);
  const { lessons } = await mine.ask<ClassReport>('GET', `${taught.path}/report`);
  expect(lessons[0]).toMatchObject({
    started: 3,
    finished: 3,
    steps: [
      { reached: 3, alone: 1, solution: 1, skipped: 1, hints: 2, hinted: 1 },
      { reached: 3, alone: 3 },
    ],
  });
  expect(lessons[0]?.steps[0]?.misses).toMatchObject([{ id: 'polite', members: 2 }]);
  await change(taught, { lessons: ['other'] });
  expect(await mine.ask('GET', `${taught.path}/report`)).toMatchObject({
    lessons: [{ started: 0 }, lessons[0]],
  });
  await change(taught, {});
  const board = await mine.follow<Board>(`${taught.path}/board`);
  expect(board.view.members.find(({ name }) => name === 'Skipper')?.standings).toMatchObject([
    { stepId: null, outcomes: { first: 'skipped', second: 'alone' } },
  ]);

  await skipper.request('DELETE', `/classes/${taught.id}`);
  await helped.request('DELETE', '/learner');
  await expect
    .poll(() => board.view.members.map(({ name }) => name).sort(), PATIENT)
    .toEqual(['007', 'Alone']);
  await Promise.all([mine.ask('DELETE', taught.path), once(board.socket, 'close')]);
  for (const learner of all) await expect(learner.view()).rejects.toThrow('no such attempt');
  expect((await outsider.view()).sandbox.state).toBe('ended');
});

test('a watcher that reads nothing holds up no output, and time can be added', async () => {
  const taught = await open();
  const visitor = new Visitor(server.url);
  await visitor.request('POST', '/api/v1/join', { code: taught.code, name: 'Ada' });
  await visitor.begin('notes', taught.id);
  await visitor.run('true');
  const path = `${taught.path}/attempts/${visitor.id}/watch`;
  const [stalled, keen] = [await mine.follow<WatchView>(path), await mine.follow<WatchView>(path)];
  stalled.socket.pause();
  await visitor.run('seq 300000; echo end-$((6*7))');
  await visitor.until('all the output', () => visitor.screen.includes('end-42'));
  await expect.poll(() => keen.view.screens[0]?.text, PATIENT).toContain('end-42');

  const left = keen.view.expiresInMs ?? NaN;
  expect(await mine.ask('POST', `${taught.path}/extend`, {})).toEqual({ extended: 1 });
  await expect.poll(() => keen.view.expiresInMs, PATIENT).toBeGreaterThan(left + 25 * 60_000);
  // The idle time runs out first, so both were put off.
  expect(await visitor.act('extend')).toMatchObject({
    sandbox: { expiresInMs: expect.toSatisfy((ms: number) => ms > 70 * 60_000) },
  });
  expect(visitor.view?.sandbox).not.toMatchObject({ final: true });
  for (const { socket } of [stalled, keen]) socket.terminate();
  await visitor.until('the notice to go', () => visitor.view?.class?.watched === false);
  visitor.close();
});
