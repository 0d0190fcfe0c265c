import { cp, mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test, vi } from 'vitest';
import { PROJECT } from '../apps/core/sandbox-paths';
import type { ComparisonView } from '../apps/core/workbench/comparison';
import type { DiagnosticsView } from '../apps/core/workbench/diagnostics';
import { NOTEBOOK } from '../apps/guest/checker/notebook';
import { JOURNAL } from '../apps/guest/provider-cache/paths';
import { launchBrowser } from './support/browser';
import { type Learner, newLearner, PATIENT } from './support/learner';
import { startServer, type TestServer } from './support/server';
import { openWorkbench } from './support/workbench';

const LONG = { timeout: 600_000 };
const GROUP = 'aws_cloudwatch_log_group';

let lessons: string;
let server: TestServer;

beforeAll(async () => {
  lessons = await mkdtemp(join(tmpdir(), 'tfgarden-comparison-'));
  await cp('tests/fixtures/comparison', lessons, { recursive: true });
  await cp('lessons/whitespace-changes', join(lessons, 'whitespace-changes'), { recursive: true });
  server = await startServer(['--lessons', lessons]);
});
afterAll(async () => {
  await server?.close();
  await rm(lessons, { recursive: true });
});

test(
  'the view opens at its step, and shows the characters behind "whitespace changes"',
  LONG,
  async ({ onTestFinished }) => {
    const browser = await launchBrowser();
    onTestFinished(() => browser.close());
    const bench = await openWorkbench(browser, server.url, 'whitespace-changes');
    const { page } = bench;
    const attempt = `${server.url}/api/v1${new URL(page.url()).pathname}`;
    const view = page.locator('[data-tool=comparison]');

    await bench.button('Code, state, cloud').click();
    await view.getByText('It opens at step 3').waitFor();
    const refusal = await page.request.get(`${attempt}/comparison`);
    expect(refusal.status()).toBe(409);
    expect(await refusal.text()).toContain('at a later step');

    await page.request.post(`${attempt}/reply`, { data: { question: 'label', reply: 'same-json' } });
    await bench.type('terraform plan');
    await bench.atStep('console');
    await page.request.post(`${attempt}/reply`, { data: { question: 'escape', reply: 'u003c' } });
    await bench.type('echo 1 | terraform console');
    await bench.atStep('live');

    const row = view.locator('[data-address="module.reports.aws_scheduler_schedule.nightly"]');
    await row.getByText('An apply would change it in place').waitFor();
    expect(await row.locator('tbody th samp').allTextContents()).toEqual(['target[0].input']);
    const marks = (column: string) => row.locator(`[data-column=${column}] mark`).allTextContents();
    expect(await marks('code')).toEqual(['\\u003c', '\\u003e']);
    expect(await marks('state')).toEqual(['<', '>']);
    expect(await marks('cloud')).toEqual(['<', '>']);

    await bench.type(
      String.raw`sed -i 's|input = .*|input = "{\\"scheduled_time\\":\\"<aws.scheduler.scheduled-time>\\"}"|' modules/reports/main.tf`,
    );
    await view.getByText('All three agree').waitFor();
    await row.getByRole('button', { expanded: false }).press('Enter');
    await row.getByRole('button', { name: 'Open modules/reports/main.tf:1 in the editor' }).click();
    await page.locator('[data-tool=editor]').getByText('aws_scheduler_schedule').first().waitFor();
  },
);

describe('through the API', LONG, () => {
  let learner: Learner;
  let id: string;

  const get = async <Reply>(path: string) => {
    const response = await learner.request('GET', `/attempts/${id}/${path}`);
    if (!response.ok) throw new Error(await response.text());
    return (await response.json()) as Reply;
  };
  const comparison = (query = '') => get<ComparisonView>(`comparison${query}`);
  const rowOf = ({ rows }: ComparisonView, address: string) => rows.find((row) => row.address === address);
  const inChecker = async (command: string) =>
    String((await (await learner.sandbox()).exec('checker', ['sh', '-c', command])).stdout).trim();
  /** Changes whenever the checker plans. */
  const planStamp = () => inChecker(`stat -c '%n %y' ${NOTEBOOK}/*.tfplan; grep -c ' plan: ' ${JOURNAL}`);

  beforeAll(async () => {
    learner = await newLearner(server);
    ({ id } = await learner.begin('three-ways'));
    await learner.until(({ verdict, checking }) => verdict && !checking);
  }, LONG.timeout);

  test('the views use the plan of the round before them', async () => {
    const planned = await planStamp();
    expect(planned).toContain('.tfplan');
    const [first, second] = await Promise.all([comparison(), comparison(), get('diagnostics')]);
    expect(first).toMatchObject({ planned: true, busy: false, roots: ['.'] });
    expect(second).toEqual(first);
    expect(await planStamp()).toBe(planned);
  });

  test('each kind of disagreement is told apart, and comes before what agrees', async () => {
    const seen = await comparison();
    expect(seen.rows.map(({ address, findings, action }) => [address, findings.join(), action])).toEqual([
      ['random_password.database', 'tainted,replace', 'replace'],
      [`${GROUP}.renamed`, 'replace', 'replace'],
      [`${GROUP}.goes`, 'gone', 'create'],
      [`${GROUP}.dropped`, 'removed', 'delete'],
      [`${GROUP}.drifts`, 'drifted,update', 'update'],
      ['aws_ssm_parameter.token', 'drifted,update', 'update'],
      ['terraform_data.note', 'update', 'update'],
      [`${GROUP}.wanted`, 'create', 'create'],
      [`${GROUP}.adopted`, 'import', 'none'],
      [`${GROUP}.new`, 'move', 'none'],
      [`${GROUP}.forgotten`, 'forget', 'forget'],
      [`${GROUP}.steady`, '', 'none'],
    ]);
    expect(rowOf(seen, `${GROUP}.drifts`)).toMatchObject({
      codeDiffers: false,
      cloudDiffers: true,
      block: { path: `${PROJECT}/main.tf`, line: 9 },
      attributes: [
        { path: 'retention_in_days', code: { text: '7' }, state: { text: '7' }, cloud: { text: '30' } },
      ],
    });
    expect(rowOf(seen, `${GROUP}.goes`)).toMatchObject({
      code: 'present',
      state: 'present',
      cloud: 'absent',
    });
    expect(rowOf(seen, `${GROUP}.forgotten`)).toMatchObject({ code: 'absent', cloud: 'unread' });
    expect(rowOf(seen, `${GROUP}.renamed`)).toMatchObject({ replacedBy: ['name'], codeDiffers: true });
    expect(rowOf(seen, `${GROUP}.renamed`)?.attributes).toContainEqual(
      expect.objectContaining({ path: 'arn', code: { kind: 'unknown' } }),
    );
  });

  async function expectNoSecretIn(reply: unknown) {
    const password = await learner.run(
      `jq -j '.resources[] | select(.name == "database").instances[0].attributes.result' terraform.tfstate`,
    );
    expect(password).toHaveLength(20);
    for (const secret of [password, 'secret-in-the', '$2a$'])
      expect(JSON.stringify(reply)).not.toContain(secret);
  }

  test('a secret is only said to differ', async () => {
    const seen = await comparison();
    const masked = { kind: 'sensitive' };
    expect(rowOf(seen, 'aws_ssm_parameter.token')?.attributes[0]).toMatchObject({
      path: 'value',
      code: masked,
      state: masked,
      cloud: masked,
      codeDiffers: false,
      cloudDiffers: true,
    });
    await expectNoSecretIn(seen);
  });

  test('while Terraform runs the last answer stands, and the plan that follows serves the next round', async () => {
    const [before, stale] = [await comparison(), await planStamp()];
    await learner.run(
      `sed -i 's/= 7/= 30/' main.tf; mkfifo /run/tfgarden/hold
       setsid terraform console < /run/tfgarden/hold > /dev/null 2>&1 &
       setsid sh -c 'echo $$ > /run/tfgarden/holder; exec sleep 600' > /run/tfgarden/hold 2> /dev/null &
       until [ -s /run/tfgarden/holder ] && [ -e .terraform.tfstate.lock.info ]; do sleep 0.1; done`,
    );
    expect(await comparison()).toEqual({ ...before, busy: true });

    await learner.run('kill $(cat /run/tfgarden/holder)');
    const after = await vi.waitFor(async () => {
      const seen = await comparison();
      expect(seen.busy).toBe(false);
      return seen;
    }, PATIENT);
    expect(rowOf(after, `${GROUP}.drifts`)).toMatchObject({ findings: ['drifted'], action: 'none' });
    const planned = await planStamp();
    expect(planned).not.toBe(stale);

    // Saving a file as it is starts a round, without the distrust of the Check button.
    await learner.act('file', { path: 'main.tf', content: await learner.run('cat main.tf') });
    await learner.until(({ verdict }) => verdict?.checks[0]?.actual?.includes('drifts') === false);
    expect(await planStamp()).toBe(planned);
  });

  test('with no plan, code and state still show, and every root module has its diagnostics', async () => {
    await learner.run(String.raw`echo 'output "broken" { value = }' >> main.tf; mkdir other
      printf 'variable "n" { default = "x" }\nresource "terraform_data" "a" {\n  input = tonumber(var.n)\n}\n' > other/main.tf`);
    const seen = await comparison();
    expect(seen).toMatchObject({
      planned: false,
      roots: ['.', 'other'],
      diagnostics: [{ summary: 'Invalid expression' }],
    });
    expect(rowOf(seen, 'random_password.database')).toMatchObject({ code: 'present', state: 'tainted' });
    expect(rowOf(seen, 'aws_ssm_parameter.token')).toMatchObject({ state: 'present', cloud: 'unread' });
    expect(rowOf(seen, 'aws_ssm_parameter.token')?.attributes).toContainEqual(
      expect.objectContaining({ path: 'value', code: { kind: 'sensitive' } }),
    );
    await expectNoSecretIn(seen);

    const summaries = async (folder: string) =>
      (await get<DiagnosticsView>(`diagnostics?folder=${folder}`)).diagnostics.map(({ summary }) => summary);
    expect(await summaries('/tmp')).toEqual(['Invalid expression']);
    expect(await summaries('other/deeper')).toEqual(['Invalid function argument']);
    expect((await get<DiagnosticsView>('diagnostics')).diagnostics).toMatchObject([
      {
        summary: 'Invalid expression',
        range: { path: `${PROJECT}/main.tf`, start: { line: 35, column: 27 } },
      },
      {
        summary: 'Invalid function argument',
        range: {
          path: `${PROJECT}/other/main.tf`,
          start: { line: 3, column: 20 },
          end: { line: 3, column: 25 },
        },
      },
    ]);
    expect((await comparison('?root=other')).rows).toMatchObject([
      { address: 'terraform_data.a', findings: ['create'] },
    ]);
    await expect(comparison('?root=missing')).rejects.toThrow('Give one of: ., other');
  });
});
