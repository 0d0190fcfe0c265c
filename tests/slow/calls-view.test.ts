import { afterAll, beforeAll, expect, test } from 'vitest';
import { COMMAND_LOG } from '../../apps/core/sandbox-paths';
import type { CallsView } from '../../apps/core/workbench/calls';
import { currentStep, newLearner } from '../support/learner';
import { startServer, type TestServer } from '../support/server';

const LONG = { timeout: 600_000 };
const FLAKY = 'aws ssm get-parameter --name /garden/flaky';
const RELEASE = 'aws ssm put-parameter --name /garden/release --type SecureString --value';

let server: TestServer;
beforeAll(async () => void (server = await startServer(['--lessons', 'tests/fixtures/declared-faults'])));
afterAll(() => server?.close());

test('the calls and the faults last through an end, a new server and a rewind', LONG, async () => {
  const learner = await newLearner(server);
  const { id } = await learner.begin('squall');
  const ask = () => learner.request('GET', `/attempts/${id}/calls`);
  const listed = async () => (await (await ask()).json()) as CallsView;
  const run = (command: string) =>
    learner.run(`export TFGARDEN_COMMAND_LOG=${COMMAND_LOG} AWS_MAX_ATTEMPTS=1; ${command}`);
  const refusals = async () =>
    (await listed()).commands.map(
      ({ calls }) => calls.find(({ outcome }) => outcome === 'refused')?.error?.code,
    );

  expect((await ask()).status).toBe(409);
  await run('unset AWS_MAX_ATTEMPTS; terraform apply -auto-approve');
  await learner.act('check');
  await learner.until((view) => currentStep(view) === 'release' && view.verdict?.kind === 'fail');
  // The setup, the plans and the trial have all called the cloud by now.
  expect((await listed()).commands.map(({ command }) => command)).toEqual(['terraform apply -auto-approve']);

  await run(`${FLAKY}; ${RELEASE} hunter22`);
  expect((await listed()).commands[0]).toMatchObject({
    command: 'aws ssm put-parameter --name /garden/release --type … --value …',
    calls: [{ call: 'PutParameter', error: { message: expect.stringContaining('ssm:PutParameter') } }],
  });
  expect(JSON.stringify(await listed())).not.toContain('hunter22');

  await learner.act('check');
  await run('aws ssm get-parameter --name /garden/none');
  const before = await listed();
  expect(before.commands[0]?.calls).toMatchObject([
    { outcome: 'refused', error: { code: 'ParameterNotFound' } },
  ]);
  await learner.act('end');
  await learner.until(({ sandbox }) => sandbox.state === 'ended');
  await learner.act('resume');
  await learner.ready();
  expect(await listed()).toEqual(before);

  await server.restart('SIGKILL');
  await run(`${FLAKY}; ${FLAKY}; ${FLAKY}`);
  expect((await refusals()).slice(0, 3)).toEqual([
    'ParameterNotFound',
    'InternalServerError',
    'InternalServerError',
  ]);
  expect(
    await run(`aws ssm put-parameter --name /garden/freeze --value lifted --overwrite; ${RELEASE} x`),
  ).not.toContain('AccessDenied');

  await learner.act('rewind', { step: 'release' });
  await run(`${FLAKY}; ${RELEASE} x`);
  expect(await refusals()).toEqual(['AccessDeniedException', 'InternalServerError', 'ThrottlingException']);
  await learner.act('end');
});
