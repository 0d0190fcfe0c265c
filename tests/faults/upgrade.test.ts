import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { cp, mkdtemp, readFile, rm, symlink, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { packageRoot } from '../../apps/lab/host/installation';
import { heldTags } from '../../apps/lab/sandboxes/docker/image-tags';
import { currentStep, type Learner, newLearner, PATIENT } from '../support/learner';
import { startServer, type TestServer } from '../support/server';
import { finish, leaveMark, passNote, planOf, SHED_LESSONS } from '../support/shed';

const ownTags = async ({ docker, installation }: TestServer) =>
  (await heldTags(docker)).filter((tag) => tag.startsWith(`tfgarden-${installation.id}/`));

/** A copy of the package whose images have one more layer each, and whose lesson has other code, steps and text. */
async function nextRelease(images: { workspace: string; cloud: string }) {
  const root = await mkdtemp(join(tmpdir(), 'tfgarden-release-'));
  for (const name of ['package.json', 'prisma.config.ts', 'dist', 'prisma', 'sandbox-images'])
    await cp(join(packageRoot, name), join(root, name), { recursive: true });
  for (const name of ['node_modules', 'apps', 'articles', 'docs'])
    await symlink(join(packageRoot, name), join(root, name));
  for (const [folder, image] of Object.entries({ guest: images.workspace, cloud: images.cloud }))
    await writeFile(
      join(root, 'sandbox-images', folder, 'Dockerfile'),
      `FROM ${image}\nUSER 0\nRUN echo next > /etc/release\nUSER 1000:1000\n`,
    );
  await cp(SHED_LESSONS, join(root, 'lessons'), { recursive: true });
  const edit = async (path: string, from: string, to: string) => {
    const file = join(root, 'lessons/shed', path);
    await writeFile(file, (await readFile(file, 'utf8')).replace(from, to));
  };
  await edit('lesson.yaml', 'id: apply\n    title: Apply', 'id: restock\n    title: Restock');
  await edit('files/main.tf', 'shed-', 'barn-');
  return root;
}

async function serveFrom(root: string, { url, installation }: TestServer) {
  const flags = ['--port', new URL(url).port, '--data', installation.dataDir, '--pool', '0'];
  const child = spawn(process.execPath, [join(root, 'dist/main.js'), 'serve', ...flags]);
  const exited = once(child, 'exit');
  const stop = async () => void (child.kill('SIGTERM'), await exited);
  onTestFinished(stop);
  let log = '';
  for (const stream of [child.stdout, child.stderr]) stream.on('data', (chunk) => (log += chunk));
  await vi.waitUntil(() => log.includes('Sandboxes are ready') || child.exitCode !== null, PATIENT);
  expect(child.exitCode, log).toBeNull();
  return stop;
}

async function releases(learner: Learner) {
  const sandbox = await learner.sandbox();
  const read = async (role: 'workspace' | 'cloud') =>
    `${(await sandbox.exec(role, ['cat', '/etc/release'])).stdout}`;
  return [await read('workspace'), await read('cloud')];
}

test('after an upgrade of both images and the lesson, a live attempt finishes and a stored one has the same plan', async () => {
  const server = await startServer(['--lessons', SHED_LESSONS, '--on-stop', 'keep']);
  onTestFinished(server.close);
  const [live, stored, newcomer] = await Promise.all([
    newLearner(server),
    newLearner(server),
    newLearner(server),
  ]);
  const [, plan] = await Promise.all(
    Object.entries({ live, stored }).map(async ([mark, learner]) => {
      await learner.begin('shed');
      await passNote(learner);
      return leaveMark(learner, mark);
    }),
  );
  await stored.act('end');
  // An apply that waits for its yes, right through the upgrade.
  const before = await live.sandbox();
  await live.run(`
    (until [ -e /tmp/yes ]; do sleep 0.2; done; echo yes) 2>/dev/null </dev/null | setsid terraform apply -no-color &>/tmp/apply.log &
    until grep -qs 'Enter a value' /tmp/apply.log; do sleep 0.2; done`);

  const tags = await ownTags(server);
  const [workspace = '', cloud = ''] = ['workspace', 'cloud'].map((name) =>
    tags.find((tag) => tag.includes(`/${name}:`)),
  );
  const theirs = (await heldTags(server.docker)).filter((tag) => tag.startsWith('tfgarden-tests/'));
  const root = await nextRelease({ workspace, cloud });
  onTestFinished(() => rm(root, { recursive: true }));
  await server.stop('SIGTERM');
  const stop = await serveFrom(root, server);

  await stored.act('resume');
  expect(currentStep(await stored.ready())).toBe('apply');
  expect(await releases(stored)).toEqual(['next\n', 'next\n']);
  expect(await planOf(stored)).toBe(plan);
  await finish(stored);

  expect((await live.sandbox()).id).toBe(before.id);
  expect(await ownTags(server), 'A running sandbox keeps its images').toEqual(expect.arrayContaining(tags));
  await live.run('touch /tmp/yes');
  await live.until(({ finished }) => finished);
  await live.until(({ sandbox }) => sandbox.state === 'ready' && sandbox.id !== before.id);
  expect(await live.run('cat /tmp/apply.log')).toContain('Apply complete!');
  expect(await releases(live)).toEqual(['next\n', 'next\n']);

  expect((await newcomer.begin('shed')).steps.map(({ id }) => id)).toEqual(['note', 'restock']);
  expect(await newcomer.run('cat main.tf')).toContain('barn-');

  // The old images go at the next tidying, which a start brings forward.
  await stop();
  await serveFrom(root, server);
  const kept = tags.filter((tag) => tag !== workspace && tag !== cloud);
  await vi.waitFor(async () => {
    expect((await ownTags(server)).filter((tag) => tags.includes(tag)).sort()).toEqual(kept.sort());
  }, PATIENT);
  expect(await ownTags(server)).toHaveLength(tags.length);
  expect(await heldTags(server.docker)).toEqual(expect.arrayContaining(theirs));
});
