import { afterAll, beforeAll, expect, test } from 'vitest';
import { currentStep, type Learner, newLearner } from '../support/learner';
import { startServer, type TestServer } from '../support/server';

const TIMEOUT_MS = 900_000;

let server: TestServer;
let learner: Learner;

async function read(route: string): Promise<unknown> {
  const reply = await learner.request('GET', `/attempts/${(await learner.view()).id}/${route}`);
  expect(reply.status, route).toBe(200);
  return reply.json();
}

beforeAll(async () => {
  server = await startServer(['--lessons', 'tests/fixtures/large']);
  learner = await newLearner(server);
  await learner.begin('estate');
}, TIMEOUT_MS);
afterAll(() => server?.close());

test(
  'a project of 300 resources and 5 MB of state is judged, compared and passed',
  { timeout: TIMEOUT_MS },
  async () => {
    expect(Number(await learner.run('wc -c < terraform.tfstate'))).toBeGreaterThan(5 * 2 ** 20);
    expect((await learner.act('check')).verdict).toMatchObject({
      kind: 'fail',
      checks: [{ status: 'holds' }, { status: 'misses', actual: 'terraform_data.plot[7]: replace' }],
    });
    expect(await read('comparison')).toMatchObject({ planned: true, rowsLeftOut: 100 });
    await learner.run("terraform untaint 'terraform_data.plot[7]'");
    expect(currentStep(await learner.act('check'))).toBe('sow');
  },
);

test(
  'a step that changes all of it is skipped, and the debrief has its diffs',
  { timeout: TIMEOUT_MS },
  async () => {
    const { steps } = await learner.act('skip', { step: 'sow' });
    expect(steps[1]?.state).toBe('skipped');
    await learner.until(({ finished }) => finished);
    expect(await read('debrief/changes')).toMatchObject({ untaint: { files: [], state: true } });
  },
);
