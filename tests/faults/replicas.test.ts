import { setTimeout as delay } from 'node:timers/promises';
import { afterAll, beforeAll, expect, onTestFinished, test, vi } from 'vitest';
import type { Board, WatchView } from '../../apps/core/classes/board';
import type { AttemptView } from '../../apps/core/views';
import { runProgram } from '../../apps/lab/host/programs';
import { launchBrowser } from '../support/browser';
import { beginDrill, DRILL, pidOf, replaced } from '../support/drill';
import { Caller, newClass, newInstructor } from '../support/instructor';
import { currentStep, newLearner, PATIENT } from '../support/learner';
import { startPostgres, type TestPostgres } from '../support/postgres';
import { startRelay } from '../support/relay';
import { type Replicas, startReplica, startReplicas } from '../support/replicas';
import { PROGRAM, startServer, type TestServer } from '../support/server';
import { openWorkbench } from '../support/workbench';

let postgres: TestPostgres;

beforeAll(async () => void (postgres = await startPostgres()));
afterAll(() => postgres?.close());

async function twoServers(args: string[] = DRILL) {
  const replicas = await startReplicas(postgres, args);
  onTestFinished(() => replicas.close());
  return replicas;
}

const besides = ({ one, other }: Replicas, server?: TestServer) => (server === one ? other : one);
const standing = ({ sandbox }: AttemptView) =>
  ('queue' in sandbox && sandbox.queue?.position) || sandbox.state;

/** Waits out the sandbox in which the lesson's references are made. */
const onlyLearners = ({ sandboxIds }: Replicas, count: number) =>
  expect.poll(sandboxIds, PATIENT).toHaveLength(count);

/** Learners who click at the same moment, half of them at each server. */
async function crowd(replicas: Replicas, count: number) {
  const { one, other, through } = replicas;
  return Promise.all(
    Array.from({ length: count }, (_, index) => newLearner(through(index % 2 ? other : one))),
  );
}

test('servers that start together migrate once, and one that does not fit is refused by name', async () => {
  const { one, other, database } = await twoServers();
  expect((one.log() + other.log()).match(/Applying database migrations/g)).toHaveLength(1);
  await expect(startReplica(database, DRILL, { TFGARDEN_SECRET: 'x'.repeat(32) })).rejects.toThrow(
    'has another TFGARDEN_SECRET',
  );
  await expect(startReplica(database, [...DRILL, '--replica-url', one.url])).rejects.toThrow(
    'leads to another replica',
  );
  await expect(startServer(DRILL, { DATABASE_URL: database })).rejects.toThrow('with --replica-url is using');

  await other.stop('SIGTERM');
  await expect(other.restart('SIGTERM', DRILL)).rejects.toThrow('is a replica’s data folder');
  const cleaning = runProgram(process.execPath, [PROGRAM, 'clean', '--data', other.installation.dataDir]);
  await expect(cleaning).rejects.toThrow('is a replica’s data folder');

  const body = JSON.stringify({ lesson: 'drill' });
  const { cookie } = await newLearner(one);
  const odd = await fetch(`${one.url}/api/v1/%61ttempts`, { method: 'POST', headers: { cookie }, body });
  expect([odd.status, await postgres.query('SELECT 1 FROM "Attempt"', [], database)]).toEqual([404, []]);
});

test('there is one capacity and one queue, and a killed server’s learners keep their places and turns', async () => {
  const replicas = await twoServers([...DRILL, '--capacity', '2']);
  const { one, query, site } = replicas;
  const learners = await crowd(replicas, 6);
  const ids = (await Promise.all(learners.map(({ click }) => click('drill')))).map(({ id }) => id);
  const ask = async (index: number, action = '') => {
    const headers = { cookie: learners[index]?.cookie ?? '' };
    const method = action ? 'POST' : 'GET';
    const reply = await fetch(`${site.url}/api/v1/attempts/${ids[index]}${action}`, { method, headers });
    return standing((await reply.json()) as AttemptView);
  };
  const standings = () => Promise.all(ids.map((_, index) => ask(index)));
  await expect.poll(async () => (await standings()).sort(), PATIENT).toEqual([1, 2, 3, 4, 'ready', 'ready']);
  const before = await standings();
  const sandboxes = await replicas.sandboxIds();
  expect(sandboxes).toHaveLength(2);

  await one.stop('SIGKILL');
  await expect.poll(standings, PATIENT).toEqual(before);
  expect(await replicas.sandboxIds()).toEqual(sandboxes);
  await one.restart();

  const leaver = before.indexOf('ready');
  await ask(leaver, '/end');
  const after = before.map((was, index) =>
    index === leaver ? 'ended' : typeof was === 'number' ? was - 1 || 'ready' : was,
  );
  await expect.poll(standings, PATIENT).toEqual(after);
  expect(await query('SELECT 1 FROM "Place" WHERE "seatedAt" > 0')).toHaveLength(2);
  expect(JSON.stringify(await query('SELECT * FROM "Place", "RateCount"'))).not.toContain('127.0.0.1');
});

test.each([
  ['--starts-per-minute', 'limit of 3 sandbox starts a minute'],
  ['--sandboxes-per-address', 'limit of 3 sandboxes at once'],
])('%s counts what all servers let in', async (flag, refusal) => {
  const replicas = await twoServers([...DRILL, '--capacity', '1', flag, '3']);
  const clicks = await Promise.allSettled((await crowd(replicas, 10)).map(({ click }) => click('drill')));
  const refusals = clicks.flatMap((click) => (click.status === 'rejected' ? String(click.reason) : []));
  expect(refusals).toEqual(Array(7).fill(expect.stringContaining(refusal)));
});

test('a setup that both servers need runs once, and a double click at both makes one attempt', async () => {
  const replicas = await twoServers([]);
  const learners = await crowd(replicas, 2);
  await Promise.all(learners.map(({ begin }) => begin('tainted-resource')));
  // Each run of the setup makes up ids of its own.
  const facts = await replicas.query<{ facts: object }>('SELECT DISTINCT facts FROM "Attempt"');
  expect(facts).toEqual([{ facts: expect.objectContaining({ attachment: expect.any(String) }) }]);

  const { cookie } = await newLearner(replicas.site);
  const click = async ({ url }: TestServer) => {
    const body = JSON.stringify({ lesson: 'tainted-resource' });
    return (
      await (await fetch(`${url}/api/v1/attempts`, { method: 'POST', headers: { cookie }, body })).json()
    ).id;
  };
  const ids = await Promise.all([replicas.one, replicas.other, replicas.one, replicas.other].map(click));
  expect(ids).toEqual(Array(4).fill(expect.stringMatching(ids[0])));
});

test('a class works through either server, and outlives the one that had it', async () => {
  const replicas = await twoServers();
  const { site, one, other, through } = replicas;
  const instructor = await newInstructor(site.url, one.installation.dataDir, 'teacher@example.org');
  const { id, code, path } = await newClass(instructor, { lessons: ['drill'], size: 2, solutions: true });
  const learners = await crowd(replicas, 4);
  const joins = await Promise.all(
    learners.map(({ request }, index) => request('POST', '/join', { code, name: `Member ${index}` })),
  );
  expect(joins.map(({ status }) => status).sort()).toEqual([200, 200, 409, 409]);
  const members = learners.filter((_, index) => joins[index]?.ok);
  const [attempt] = await Promise.all(members.map(({ begin }) => begin('drill', false, id)));
  const attemptId = attempt?.id ?? '';
  const holder = await replicas.holderOf(attemptId);
  const bystander = besides(replicas, holder);
  const teacher = Object.assign(new Caller(bystander.url), { cookies: instructor['cookies'] });

  const board = await teacher.follow<Board>(`${path}/board`);
  const watch = await teacher.follow<WatchView>(`${path}/attempts/${attemptId}/watch`);
  await members[0]?.run('touch note.txt');
  await members[0]?.act('check');
  const steps = (view: Board) => view.members.map(({ standings }) => standings[0]?.stepId).sort();
  await expect.poll(() => steps(board.view), PATIENT).toEqual(['letter', 'note']);
  await expect.poll(() => JSON.stringify(watch.view.screens), PATIENT).toContain('tf-garden');
  for (const { url } of [one, other]) {
    const page = await fetch(`${url}/classes/${id}`, { headers: { cookie: members[0]?.cookie ?? '' } });
    expect([page.status, await page.text()]).toEqual([200, expect.stringContaining('Fire drill')]);
  }

  await onlyLearners(replicas, 2);
  // Asked of the server that does not have the class.
  const erasure = { method: 'DELETE', headers: { cookie: members[1]?.cookie ?? '' } };
  expect((await fetch(`${through(bystander).url}/api/v1/learner`, erasure)).status).toBe(200);
  await expect.poll(() => steps(board.view), PATIENT).toEqual(['letter']);
  expect(await replicas.sandboxIds()).toHaveLength(1);

  await holder?.stop('SIGKILL');
  expect(steps((await teacher.follow<Board>(`${path}/board`)).view)).toEqual(['letter']);
  const again = await teacher.follow<WatchView>(`${path}/attempts/${attemptId}/watch`);
  await expect.poll(() => JSON.stringify(again.view.screens), PATIENT).toContain('tf-garden');
});

test('a private link takes a running sandbox to the other server, and a stranger reaches neither', async () => {
  const replicas = await twoServers();
  const [laptop, phone] = await Promise.all(
    [replicas.one, replicas.other].map((server) => beginDrill(replicas.through(server))),
  );
  if (!laptop || !phone) throw new Error('Nobody began.');
  expect((await laptop.request('GET', `/attempts/${phone.id}`)).status).toBe(404);
  await phone.run('echo unsaved > draft');
  const placeOfPhone = () =>
    replicas.query<{ seatedAt: number }>('SELECT address, "seatedAt" FROM "Place" WHERE key = $1', [
      phone.id,
    ]);
  const [place] = await placeOfPhone();
  const { secret } = await (await laptop.request('POST', '/learner/link')).json();
  expect((await phone.request('POST', '/learner/link/open', { secret })).status).toBe(200);

  // The other server takes the sandbox up in the background.
  const moved = async () =>
    ((await (await laptop.request('GET', `/attempts/${phone.id}`)).json()) as AttemptView).sandbox;
  await expect.poll(moved, PATIENT).toMatchObject({ state: 'ready', id: phone.sandboxId });
  expect(await replicas.holderOf(phone.id)).toBe(replicas.one);
  expect((await phone.request('GET', `/attempts/${phone.id}`)).status).toBe(404);
  await expect.poll(() => replicas.query('SELECT DISTINCT "serverId" FROM "Place"'), PATIENT).toHaveLength(1);
  // It still counts against its address, and has no new life.
  expect(await placeOfPhone()).toEqual([{ ...place, seatedAt: expect.closeTo(place.seatedAt, -2) }]);
});

test('a rolling update drops no shell, in the middle of an apply, and refuses no request', async () => {
  const replicas = await twoServers();
  const browser = await launchBrowser();
  onTestFinished(() => browser.close());
  const bench = await openWorkbench(browser, replicas.site.url, 'drill');
  const reader = await beginDrill(replicas.site);
  await bench.run('unexported=same-shell');
  await bench.type('terraform init >/dev/null && terraform apply -auto-approve');
  await bench.shows(/Executing:/);
  await onlyLearners(replicas, 2);
  const sandboxes = await replicas.sandboxIds();

  let updating = true;
  const seen = new Set<unknown>();
  const reading = (async () => {
    while (updating) seen.add(await reader.view().then(({ sandbox }) => sandbox.state, String));
  })();
  for (const server of [replicas.one, replicas.other]) await server.restart('SIGTERM');
  updating = false;
  await reading;
  expect([...seen]).toEqual(['ready']);

  for (const { Id, Names } of await replicas.site.containers())
    if (Names[0]?.endsWith('workspace'))
      await (
        await replicas.site.docker.getContainer(Id).exec({ Cmd: ['touch', 'tf-garden/go'] })
      ).start({ Detach: true });
  await bench.shows(/Apply complete! Resources: 1 added/);
  await bench.atStep('letter');
  expect(await bench.run('echo $unexported')).toMatch(/^same-shell$/m);
  expect(await replicas.sandboxIds()).toEqual(expect.arrayContaining(sandboxes));
});

test.each([0, 30, 150])(
  'servers that are stopped %i ms apart still save and remove every sandbox',
  async (ms) => {
    const replicas = await twoServers();
    const { one, other, through, query } = replicas;
    await Promise.all([one, one, one, other].map((server) => beginDrill(through(server))));
    await Promise.all([one.stop('SIGTERM'), delay(ms).then(() => other.stop('SIGTERM'))]);
    expect(await replicas.sandboxIds()).toEqual([]);
    expect(await query('SELECT DISTINCT status FROM "Attempt"')).toEqual([{ status: 'paused' }]);
  },
);

test('servers that are stopped together and keep the sandboxes save what they have just taken over', async () => {
  const { one, other, through, site } = await twoServers([...DRILL, '--on-stop', 'keep']);
  const learners = await Promise.all([one, one, other].map((server) => beginDrill(through(server))));
  for (const learner of learners) await learner.run('echo unsaved > draft');
  await Promise.all([one.stop('SIGTERM'), delay(30).then(() => other.stop('SIGTERM'))]);
  for (const { Id } of await site.containers()) await site.docker.getContainer(Id).remove({ force: true });
  await Promise.all([one.restart(), other.restart()]);
  for (const learner of learners) {
    await replaced(learner, learner.sandboxId);
    expect(await learner.run('cat draft')).toBe('unsaved\n');
  }
});

test('a server that alone loses the database hears from the others that it was given up', async () => {
  const database = new URL(await postgres.newDatabase());
  const other = await startReplica(database.href, DRILL);
  onTestFinished(() => other.close());
  const relay = await startRelay(Number(database.port));
  onTestFinished(() => relay.close());
  database.port = String(relay.port);
  const cutOff = await startReplica(database.href, DRILL);
  onTestFinished(() => cutOff.close());
  relay.fallSilent();
  await expect.poll(cutOff.log, PATIENT).toContain('have taken over its learners');
});

test('a server that was only paused finds itself given up, and changes nothing', async () => {
  const replicas = await twoServers();
  const { one, other, through } = replicas;
  const learner = await beginDrill(through(one));
  const pid = pidOf(one);
  process.kill(pid, 'SIGSTOP');
  const ending = learner.act('end').catch(() => 'cut off');
  await expect.poll(() => replicas.holderOf(learner.id), PATIENT).toBe(other);
  process.kill(pid, 'SIGCONT');
  await vi.waitUntil(() => one.log().includes('have taken over its learners'), PATIENT);
  expect(await ending).toBe('cut off');

  const ask = (action: string) =>
    fetch(`${other.url}/api/v1/attempts/${learner.id}/${action}`, {
      method: 'POST',
      headers: { cookie: learner.cookie },
    });
  const view = (await (await ask('check')).json()) as AttemptView;
  expect([currentStep(view), view.sandbox]).toEqual([
    'note',
    expect.objectContaining({ id: learner.sandboxId }),
  ]);
});

test('after a long outage of the database, nobody is taken for dead', async () => {
  const replicas = await twoServers();
  const learners = await Promise.all(
    [replicas.one, replicas.other].map((server) => beginDrill(replicas.through(server))),
  );
  const [{ id, cookie }] = learners;
  const askTheOther = async () =>
    (await fetch(`${replicas.other.url}/api/v1/attempts/${id}`, { headers: { cookie } })).status;
  expect(await askTheOther()).toBe(200);
  await postgres.stop('immediate');
  await delay(12_000);
  expect(await askTheOther()).toBe(200);
  await postgres.start();
  for (const learner of learners) {
    await learner.run('touch note.txt');
    await learner.act('check');
    await learner.until((view) => currentStep(view) === 'letter');
  }
  expect(await Promise.all(learners.map(({ id }) => replicas.holderOf(id)))).toEqual([
    replicas.one,
    replicas.other,
  ]);
  expect(replicas.one.log() + replicas.other.log()).not.toContain('is silent');
});
