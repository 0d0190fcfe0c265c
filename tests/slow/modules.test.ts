import { expect, onTestFinished, test, vi } from 'vitest';
import { write } from '../../apps/lab/lessons/test-lesson';
import { newLearner, PATIENT } from '../support/learner';
import { startServer } from '../support/server';

const LESSON = `
format: 1
title: Modules
summary: A module is upgraded.
minutes: 1
topic: tests
steps:
  - id: fix
    title: Upgrade
    body: Plan the second release.
    checks: [{ id: second, message: Not yet., plan: { address: 'module.a.*', attribute: input, equals: 2 } }]
    success: Done.
    solution: fix.sh
`;
const UPGRADE = 'sed -i s/1.0.0/2.0.0/ main.tf';
const release = (number: number) =>
  `module "b" { source = "github.com/acme/b?ref=v1" }\nresource "terraform_data" "a" { input = ${number} }`;

test('modules install in a spare sandbox, and after a resume, a rewind and a restart of the server', async () => {
  const lesson = write({
    'lesson.yaml': LESSON,
    'fix.sh': UPGRADE,
    'files/main.tf': 'module "a" {\n  source = "acme/a/null"\n  version = "1.0.0"\n}',
    'modules/registry/acme/a/null@1.0.0/main.tf': release(1),
    'modules/registry/acme/a/null@2.0.0/main.tf': release(2),
    'modules/git/github.com/acme/b@v1/main.tf': '',
  });
  const server = await startServer(['--lessons', lesson, '--pool', '1']);
  onTestFinished(() => server.close());
  await vi.waitFor(async () => {
    const reply = await fetch(`${server.url}/readyz`, { headers: { accept: 'application/json' } });
    expect((await reply.json()).pool.ready).toBe(1);
  }, PATIENT);
  const spares = (await server.containers()).map(({ Labels }) => Labels['tfgarden.sandbox']);

  const learner = await newLearner(server);
  const install = () =>
    learner.run('rm -rf .terraform; terraform init >/tmp/log && grep -c Downloading /tmp/log');
  await learner.begin('demo');
  const used = [(await learner.sandbox()).id];
  expect(spares).toContain(used[0]);
  expect(await install()).toBe('2\n');

  await learner.act('end');
  await learner.begin('demo');
  used.push((await learner.sandbox()).id);
  expect(await install()).toBe('2\n');

  await learner.act('rewind', { step: 'fix' });
  await learner.until(({ sandbox }) => sandbox.state === 'ready' && !used.includes(sandbox.id));
  expect(await install()).toBe('2\n');

  await server.restart('SIGKILL');
  await learner.run(UPGRADE);
  expect(await install()).toBe('2\n');
  expect((await learner.act('check')).finished).toBeTruthy();
});
