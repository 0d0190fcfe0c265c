import type { Browser } from 'playwright-core';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { launchBrowser } from '../support/browser';
import { startServer, type TestServer } from '../support/server';
import { openWorkbench } from '../support/workbench';

let server: TestServer;
let browser: Browser;

beforeAll(async () => {
  [server, browser] = await Promise.all([startServer(), launchBrowser()]);
});
afterAll(async () => {
  await browser?.close();
  await server?.close();
});

const STAGE = [
  'resource "aws_api_gateway_stage" "live" {',
  'rest_api_id = aws_api_gateway_rest_api.tracking.id',
  'deployment_id = aws_api_gateway_deployment.tracking.id',
  'stage_name = "live"',
  '}',
];

test('a learner upgrades aws 5 to 6 by typing, and keeps every object', { timeout: 900_000 }, async () => {
  const bench = await openWorkbench(browser, server.url, 'upgrade-aws-6');
  const identities = async () => {
    const ids = `terraform output -json | jq -r '.[].value'; aws ec2 describe-instances --query 'Reservations[].Instances[].InstanceId' --output text`;
    return (await bench.run(ids)).match(/^(i-|https:|\d+\.)\S+$/gm);
  };
  const before = await identities();
  expect(before).toHaveLength(3);

  expect(await bench.run('terraform version; terraform plan | grep "No changes"')).toMatch(
    /v5\.70\.0[^]*No changes/,
  );
  await bench.run('terraform state pull > ~/before-upgrade.tfstate');
  await bench.page.getByRole('radio', { name: 'No, since the guide lists' }).check();
  await bench.button('Answer').click();
  await bench.atStep('upgrade');

  expect(await bench.run(`sed -i 's/5.70/6.0/' versions.tf; terraform plan`)).toContain(
    'Inconsistent dependency lock file',
  );
  await bench.verdict('fail').getByText('do not agree').waitFor();
  expect(await bench.run('terraform init -upgrade | grep Installed')).toContain('v6.46.0');
  await bench.atStep('fix');

  await bench.run(
    `sed -i 's/vpc  *= true/domain = "vpc"/; s/cpu_core_count/cpu_options {\\ncore_count/; s/cpu_\\(threads.*\\)/\\1\\n}/' relay.tf`,
  );
  await bench.run(`sed -i '/stage_name/d' api.tf; sed -i 's/deployment.tracking/stage.live/' outputs.tf`);
  await bench.run(`printf '%s\\n' '${STAGE.join("' '")}' >stage.tf`);
  expect(await bench.run('terraform plan')).toContain('Most Recent Image Not Filtered');
  await bench.run(`sed -i 's/most_recent = true/&\\nowners = ["099720109477"]/' relay.tf`);
  await bench.verdict('fail').getByText('Import what exists already').waitFor();

  const api = /(?<=https:\/\/)\w+/.exec(String(before))?.[0];
  await bench.run(
    `printf 'import {\\nto = aws_api_gateway_stage.live\\nid = "${api}/live"\\n}\\n' >>stage.tf`,
  );
  await bench.atStep('prove');
  await bench.type('clear; terraform apply');
  await bench.shows(/Enter a value:$/);
  await bench.type('yes');
  await bench.shows(/Apply complete! Resources: 1 imported, 0 added, 0 changed, 0 destroyed/);
  await bench.finished();
  expect(await identities()).toEqual(before);
});
