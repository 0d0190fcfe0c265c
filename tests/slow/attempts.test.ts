import { cp, mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, afterEach, beforeAll, beforeEach, expect, test } from 'vitest';
import { openDatabase } from '../../apps/lab/store/database';
import { launchBrowser } from '../support/browser';
import { currentStep, type Learner, newLearner } from '../support/learner';
import { startServer, type TestServer } from '../support/server';
import { openWorkbench } from '../support/workbench';

let lessons: string;
let server: TestServer;
let learner: Learner;

beforeAll(async () => {
  lessons = await mkdtemp(join(tmpdir(), 'tfgarden-lessons-'));
  await cp('tests/fixtures/lessons', lessons, { recursive: true });
  server = await startServer(['--lessons', lessons]);
});
beforeEach(async () => {
  learner = await newLearner(server);
  await learner.begin('notes');
});
afterEach(() => learner.act('end'));
afterAll(async () => {
  await server?.close();
  await rm(lessons, { recursive: true });
});

async function passFirstStep() {
  await learner.run('echo please > note.txt');
  expect(currentStep(await learner.act('check'))).toBe('second');
  await learner.until(({ steps }) => steps[1]?.body.includes('hello'));
}

test('hints, praise and right answers stay on the server until they are earned', async () => {
  const page = await (await fetch(`${server.url}/lessons/notes`)).text();
  expect(page + JSON.stringify(await learner.view())).not.toMatch(/secret (hint|praise)|chartreuse/i);
  expect((await learner.act('hint')).steps[0]).toMatchObject({ hints: [{ id: 'one' }], hintsLeft: 1 });
  await passFirstStep();
  await learner.act('reply', { question: 'colour', reply: '<b>red</b>' });
  const missed = await learner.until(({ verdict }) => verdict?.checks[0]?.status === 'misses');
  expect(JSON.stringify(missed)).not.toMatch(/chartreuse/i);
  await learner.act('reply', { question: 'colour', reply: ' Chartreuse ' });
  await learner.until(({ finished }) => finished);
  await learner.begin('notes', true);
  expect(await (await learner.request('GET', '/progress')).json()).toMatchObject({
    notes: { finished: true, passedSteps: 0 },
  });
});

test('a miss is quiet until the learner asks', async () => {
  expect((await learner.until(({ verdict }) => verdict)).verdict).toMatchObject({
    kind: 'fail',
    quiet: true,
  });
  expect((await learner.act('check')).verdict).toMatchObject({ kind: 'fail', quiet: false });
});

test('bad requests name their cause, and change nothing', async () => {
  await expect(learner.act('rewind', { step: 'second' })).rejects.toThrow('has not been reached');
  await expect(learner.act('rewind', { step: 'nope' })).rejects.toThrow('first, second');
  await expect(learner.act('rewind')).rejects.toThrow('not JSON');
  await expect(learner.act('reply', { question: 'colour', reply: 'x' })).rejects.toThrow('no question');
  await expect(learner.act('reply', { question: 'colour', reply: 'a\0b' })).rejects.toThrow('one line');
  await expect(learner.act('reply', { reply: 'x'.repeat(20_000) })).rejects.toThrow('16 KiB');
  expect((await learner.request('POST', '/attempts', { lesson: 'constructor' })).status).toBe(404);
  expect((await learner.view()).sandbox.state).toBe('ready');
});

test('a double click gives one attempt and one sandbox', async () => {
  const eager = await newLearner(server);
  const [one, two] = await Promise.all([eager.begin('notes'), eager.begin('notes')]);
  expect(one.id).toBe(two.id);
  expect(
    (await server.containers()).filter(({ Labels }) => Labels['tfgarden.owner'] === `attempt:${one.id}`),
  ).toHaveLength(3);
  await eager.act('end');
});

test('a rewind returns files, cloud and facts to the start of any step reached', async () => {
  const token = await learner.run('cat token.txt');
  expect((await learner.view()).steps[0]?.body).toContain(token);
  await passFirstStep();
  await learner.run('rm note.txt; aws s3 rb s3://precious');
  expect((await learner.act('check')).verdict?.kind).toBe('damaged');

  await learner.act('rewind', { step: 'second' });
  await learner.until(({ verdict }) => verdict?.kind === 'fail');
  expect(await learner.run('cat note.txt letter.txt; aws s3 ls')).toMatch(/^please\nhello\d.*precious/);

  expect(currentStep(await learner.act('rewind', { step: 'first' }))).toBe('first');
  expect(await learner.run('ls; cat token.txt')).toBe(`README.txt\ntoken.txt\n${token}`);
});

test('ending saves the work, and a step’s setup does not run twice', async () => {
  await passFirstStep();
  await learner.run(
    'echo draft > ~/draft; mkfifo pipe; mkdir locked; echo kept > locked/file; chmod 000 locked',
  );
  expect((await learner.act('end')).sandbox.state).toBe('ended');
  expect(await server.containers()).toEqual([]);
  await learner.act('resume');
  await learner.until(({ verdict }) => verdict);
  expect(await learner.run('chmod 700 locked; cat ~/draft locked/file letter.txt')).toBe(
    'draft\nkept\nhello',
  );
});

test('a lost emulator is restored and never counts as damage, and newer files are kept', async () => {
  await passFirstStep();
  await learner.run('echo newer > newer.txt');
  const { id } = await learner.sandbox();
  await server.docker.getContainer(`tfgarden-${server.installation.id}-${id}-cloud`).restart({ t: 0 });
  await learner.act('check').catch((error) => expect(error.message).toContain('not running'));
  const restored = await learner.until(
    ({ sandbox, verdict }) => 'id' in sandbox && sandbox.id !== id && verdict,
  );
  expect(restored).toMatchObject({
    verdict: { kind: 'fail' },
    notice: expect.stringContaining('earlier-files'),
  });
  expect(await learner.run('aws s3 ls; tar -tzf ~/earlier-files.tar.gz')).toMatch(/precious[^]*newer\.txt/);
});

test('a lost checker costs no work', async () => {
  await learner.run('echo newer > newer.txt; aws s3 mb s3://newer');
  const { id } = await learner.sandbox();
  await server.docker.getContainer(`tfgarden-${server.installation.id}-${id}-checker`).kill();
  await learner.until(({ sandbox }) => 'id' in sandbox && sandbox.id !== id);
  expect(await learner.run('cat newer.txt; aws s3 ls')).toMatch(/^newer\n[^]* newer$/m);
});

test('a killed server finds the same sandbox again, and the attempt keeps its version of the lesson', async () => {
  const { id } = await learner.sandbox();
  const file = join(lessons, 'notes', 'lesson.yaml');
  await writeFile(file, (await readFile(file, 'utf8')).replace('Write a note', 'Write a memo'));
  await server.restart('SIGKILL');
  expect((await learner.sandbox()).id).toBe(id);
  expect((await learner.view()).steps[0]?.title).toBe('Write a note');
  expect(await (await learner.request('GET', '/lessons/notes')).text()).toContain('Write a memo');
  await passFirstStep();
});

test('a saved cloud that no longer loads is rebuilt from the solutions, and the files are offered', async () => {
  await passFirstStep();
  await learner.run('echo mine > mine.txt');
  await server.stop('SIGINT');
  expect(await server.containers()).toEqual([]);
  const database = await openDatabase({ dataDir: server.installation.dataDir, onProgress: () => undefined });
  await database.client.snapshot.updateMany({ data: { cloud: new Uint8Array([1, 2, 3]) } });
  await database.close();
  await server.restart();

  expect((await learner.view()).sandbox.state).toBe('paused');
  await learner.act('resume');
  const rebuilt = await learner.until(({ verdict }) => verdict);
  expect([currentStep(rebuilt), rebuilt.verdict?.kind, rebuilt.notice]).toEqual([
    'second',
    'fail',
    expect.stringContaining('rebuilt'),
  ]);
  expect(await learner.run('cat note.txt; tar -tzf ~/earlier-files.tar.gz')).toMatch(/^please[^]*mine\.txt/);
});

test('steps check themselves under a new PS1 and in nested shells, and forged marks pass nothing', async () => {
  const browser = await launchBrowser();
  try {
    const bench = await openWorkbench(browser, server.url, 'notes');
    const goal = (id: string, status: string) =>
      bench.page.locator(`[data-goal=${id}][data-status=${status}]`).waitFor();
    await bench.run('cat missing');
    await bench.page.getByRole('button', { name: /hint/ }).click();
    await bench.page.getByText('Reactive secret hint').first().waitFor();

    await bench.run(String.raw`PS1='> '; echo rude > note.txt; printf '\e]133;D;0\a please\n'`);
    await goal('note', 'holds');
    await goal('polite', 'misses');
    await bench.type('bash');
    await bench.run('rm note.txt');
    await goal('note', 'misses');
    await bench.type('sh');
    await bench.run('echo please | tee note.txt');
    await bench.atStep('second');
  } finally {
    await browser.close();
  }
});
