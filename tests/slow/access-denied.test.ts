import type { Browser } from 'playwright-core';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { photograph } from '../support/access';
import { launchBrowser } from '../support/browser';
import { startServer, type TestServer } from '../support/server';
import { openWorkbench } from '../support/workbench';

const APPLY = 'terraform apply -auto-approve -no-color';
const ROLE = 'assumed-role/reports-deployer/terraform';

let server: TestServer;
let browser: Browser;

beforeAll(async () => {
  [server, browser] = await Promise.all([startServer(), launchBrowser()]);
});
afterAll(async () => {
  await browser?.close();
  await server?.close();
});

test(
  'a learner is denied, rewinds, is refused "*" as the fix, and grants just enough',
  { timeout: 900_000 },
  async () => {
    const bench = await openWorkbench(browser, server.url, 'access-denied');
    const { page } = bench;

    await bench.run(`cd reports; ${APPLY} 2>/tmp/errors`);
    expect((await bench.run('cat /tmp/errors')).replaceAll('\n', '')).toContain(ROLE);
    await bench.button('Cloud calls').click();
    await page
      .locator('[data-tool=calls]')
      .getByText('because no identity-based policy allows the s3:PutBucketVersioning')
      .last()
      .waitFor();
    await photograph(page, 'access-denied-refused');
    await page.getByRole('textbox', { name: 'Your answer' }).fill('s3:PutBucketVersioning');
    await bench.button('Answer').click();
    await bench.atStep('inspect');

    expect(await bench.run('aws sts get-caller-identity')).toContain('user/student');
    expect(await bench.run('AWS_ACCESS_KEY_ID=test AWS_SECRET_ACCESS_KEY=test aws s3 ls')).toContain(
      'InvalidAccessKeyId',
    );
    for (const choice of ['Those of the role', 'an object has an ARN of its own']) {
      const radio = page.getByRole('radio', { name: choice });
      await radio.check();
      await page.locator('form', { has: radio }).getByRole('button', { name: 'Answer' }).click();
    }
    await bench.atStep('fix');

    await bench.button('Rewind…').click();
    await page.getByRole('dialog').getByRole('button', { name: 'Rewind', exact: true }).click();
    await bench.sandboxIs('starting');
    await bench.shows(/^student.*\$$/);
    expect(await bench.run('aws --profile deployer s3 ls garden-payroll')).toContain('AccessDenied');

    await bench.run(
      `cd access; cp main.tf ~/before; sed -i '/ManageSettings/,/}/ s/= [[].*/= ["*"]/' main.tf; ${APPLY}`,
    );
    await page.getByText('s3:DeleteBucket on arn:aws:s3:::garden-reports').first().waitFor();
    await photograph(page, 'access-denied-too-wide');

    await bench.run(`sed 's/"s3:PutBucketTagging"/&, "s3:PutBucketVersioning"/' ~/before > main.tf`);
    await bench.run(`sed -i '/ManageSettings/,/}/ s|local.bucket_arn|"\${&}/settings/*"|' main.tf; ${APPLY}`);
    await bench.atStep('ship');
    await bench.run(`cd ../reports; ${APPLY}`);
    await bench.finished();
  },
);
