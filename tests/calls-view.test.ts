import { afterAll, beforeAll, expect, test } from 'vitest';
import { audit, photograph, tabTo } from './support/access';
import { launchBrowser } from './support/browser';
import { startServer, type TestServer } from './support/server';
import { openWorkbench } from './support/workbench';

const LONG = { timeout: 600_000 };
const RELEASE = 'aws ssm put-parameter --name /garden/release --type SecureString --value';

let server: TestServer;
beforeAll(async () => void (server = await startServer(['--lessons', 'tests/fixtures/declared-faults'])));
afterAll(() => server?.close());

test(
  'the view opens at its step, works by keyboard, and keeps text as text',
  LONG,
  async ({ onTestFinished }) => {
    const browser = await launchBrowser();
    onTestFinished(() => browser.close());
    const bench = await openWorkbench(browser, server.url, 'squall');
    const { page } = bench;
    const view = page.locator('[data-tool=calls]');
    await page.setViewportSize({ width: 1280, height: 800 });

    await bench.button('Cloud calls').click();
    await view.getByText('It opens at step 2').waitFor();
    await bench.run('terraform apply -auto-approve');
    await bench.atStep('release');
    await view.getByText('ThrottlingException').waitFor();
    await photograph(page, 'calls-apply');
    await bench.run(`aws s3api get-object --bucket none --key '<img src=x>' out; ${RELEASE} hunter22`);
    await view
      .getByRole('status')
      .getByText('3 commands have called the cloud. The latest was refused once.')
      .waitFor();
    await view.getByText('is not authorized to perform: ssm:PutParameter').waitFor();

    const row = view.getByRole('button', { name: /^aws s3api get-object/ });
    await tabTo(row);
    await page.keyboard.press('Enter');
    await view.getByText('none, <img src=x>').waitFor();
    expect(await view.locator('img').count()).toBe(0);
    expect(await view.textContent()).not.toContain('hunter22');
    await audit(page, 'calls-1280');

    await tabTo(view.getByRole('checkbox', { name: 'Only refusals' }));
    await page.keyboard.press('Space');
    await view.getByRole('button', { name: /^terraform apply/ }).press('Enter');
    await view.getByText('ThrottlingException').waitFor();
    expect(await view.getByText('GetCallerIdentity').count()).toBe(0);
    await view.getByRole('checkbox').press('Space');
    await page.setViewportSize({ width: 390, height: 800 });
    await view.scrollIntoViewIfNeeded();
    await audit(page, 'calls-390');
    expect(await view.locator('> div').evaluate((list) => list.scrollWidth - list.clientWidth)).toBe(0);

    for (const [language, refused] of [
      ['FR', 'Refusé'],
      ['RU', 'Отказ'],
      ['JA', '拒否'],
    ] as const) {
      await page.getByText(language, { exact: true }).click();
      await view.getByText(refused, { exact: true }).first().waitFor();
      await photograph(page, `calls-390-${language}`);
    }
  },
);
