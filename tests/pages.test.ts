import type { Browser, BrowserContextOptions, Page } from 'playwright-core';
import { afterAll, afterEach, beforeAll, describe, expect, test } from 'vitest';
import { launchBrowser } from './support/browser';
import { startServer, type TestServer } from './support/server';

/** Not localhost, so the browser treats the site as it does plain HTTP on a LAN. */
const LAN_NAME = 'garden.test';
const LESSON = '/lessons/cycle-error';
const PATIENCE = { timeout: 120_000 };

let server: TestServer;
let browser: Browser;
let baseURL: string;
const mishaps: string[] = [];

beforeAll(async () => {
  server = await startServer();
  browser = await launchBrowser({ args: [`--host-resolver-rules=MAP ${LAN_NAME} 127.0.0.1`] });
  baseURL = `http://${LAN_NAME}:${new URL(server.url).port}`;
});

afterAll(async () => {
  await browser?.close();
  await server?.close();
});

async function visit(path: string, options: BrowserContextOptions = {}) {
  const context = await browser.newContext({ baseURL, viewport: { width: 1280, height: 720 }, ...options });
  context.setDefaultTimeout(PATIENCE.timeout);
  const page = await context.newPage();
  page.on('pageerror', (error) => mishaps.push(error.message));
  page.on('request', (request) => {
    if (!request.url().startsWith(baseURL)) mishaps.push(`fetched ${request.url()}`);
  });
  await page.goto(path);
  return page;
}

/** Buttons do nothing until the page's scripts have arrived. */
const scriptsLoaded = (page: Page) => page.waitForLoadState('networkidle');

const button = (within: Pick<Page, 'getByRole'>, name: string) =>
  within.getByRole('button', { name, exact: true });

describe('without a sandbox', () => {
  afterEach(() => Promise.all(browser.contexts().map((context) => context.close())));

  test('a visitor goes from the catalog to a whole lesson, and nothing is started', async () => {
    const page = await visit('/');
    // After a click before React has taken over the head, the first page's tags stay there.
    await page.waitForFunction(() =>
      Object.keys(document.querySelector('meta[name=description]') ?? {}).some((key) =>
        key.startsWith('__react'),
      ),
    );
    await page.getByRole('link', { name: 'Untangle a dependency cycle', exact: true }).click();
    await button(page, 'Start the sandbox').waitFor();

    const text = await page.getByRole('main').innerText();
    for (const part of [
      '18 min',
      '3 steps',
      'LocalStack 3.8',
      '45 idle minutes',
      'Break the cycle',
      'What to take away',
      'Related reading',
    ]) {
      expect(text).toContain(part);
    }
    await expect.poll(() => page.title(), PATIENCE).toContain('Untangle a dependency cycle');
    expect(await page.locator('meta[name=description]').getAttribute('content')).toContain(
      'Three small resources',
    );
    expect(await button(page, 'Run').count()).toBe(0);
    expect(await page.evaluate(async () => (await fetch('/api/v1/progress')).json())).toEqual({});
  });

  test('a browser that asks for Russian gets it, in the site’s own fonts', async () => {
    const page = await visit(LESSON, { locale: 'ru-RU' });
    const title = page.getByRole('heading', { level: 1 });
    expect(await title.getAttribute('lang')).toBe('ru');
    const faces = await title.evaluate(async (node) =>
      (await document.fonts.load(`1em ${getComputedStyle(node).fontFamily}`, 'цикл')).map(
        ({ family }) => family,
      ),
    );
    expect(faces.join()).toContain('Source Serif');
    await page.getByRole('link', { name: 'English' }).click();
    await page.getByRole('heading', { name: 'Untangle a dependency cycle' }).waitFor();
  });

  test('an aside is folded until it is opened by keyboard', async () => {
    const page = await visit(LESSON);
    const inside = page.getByText('Terraform writes errors to standard error');
    expect(await inside.isVisible()).toBe(false);
    await page.getByText('Why the 2>&1?').press('Enter');
    expect(await inside.isVisible()).toBe(true);
  });

  test('the theme follows the system until one is chosen, which then needs no script file', async () => {
    const page = await visit('/', { colorScheme: 'dark' });
    const theme = () => page.locator('html').getAttribute('data-theme');
    expect(await theme()).toBe('dark');
    await scriptsLoaded(page);
    await button(page, 'Switch between light and dark').click();
    await expect.poll(theme, PATIENCE).toBe('light');

    await page.route('**/*.js', (route) => route.abort());
    await page.reload();
    expect(await theme()).toBe('light');
  });

  test('behind a proxy that the server was not told of, the refusal names the setting', async () => {
    const page = await visit(LESSON);
    await page.route('**/api/v1/attempts*', async (route) => {
      const url = new URL('/api/v1/attempts', server.url).href;
      await route.fulfill({ response: await route.fetch({ url, headers: { origin: baseURL } }) });
    });
    await scriptsLoaded(page);
    await button(page, 'Start the sandbox').click();
    expect(await page.getByRole('main').getByRole('alert').innerText()).toContain('--url');
  });

  test.each(['/', LESSON, '/articles/common-errors'])('%s fits a phone', async (path) => {
    const page = await visit(path, { viewport: { width: 360, height: 740 } });
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
  });

  test.each(['/lessons/no-such-lesson', '/attempts/no-such-attempt'])(
    '%s is a 404 with a way on',
    async (path) => {
      const page = await visit(path);
      expect((await page.reload())?.status()).toBe(404);
      await page.getByRole('link', { name: 'All lessons' }).click();
      await page.getByRole('heading', { name: 'Lessons', exact: true }).waitFor();
    },
  );
});

describe('in the workbench', () => {
  let page: Page;
  const terminal = () => page.getByTestId('terminal');
  const terminalShows = (text: string) => terminal().filter({ hasText: text }).waitFor();
  const block = (code: string) => page.locator('[data-language]', { hasText: code }).first();
  const online = () =>
    page.locator('[data-sandbox=ready] [data-testid=terminal][data-status=online]').waitFor();

  async function type(command: string) {
    await terminal().click();
    await page.keyboard.type(`${command}\n`);
  }

  beforeAll(async () => {
    page = await visit(LESSON);
    await scriptsLoaded(page);
    await button(page, 'Start the sandbox').click();
    await online();
    await terminalShows('tf-garden');
  });

  test('hints open one at a time, and leave the server only then', async () => {
    const hint = (number: number) => page.getByText(`Hint ${number}`, { exact: true });
    await page.locator('[data-step=catch][data-state=current]').waitFor();
    expect(await page.content()).not.toContain('shows on the screen but not in the log');

    await button(page, 'Show a hint').click();
    await hint(1).waitFor();
    expect(await hint(2).count()).toBe(0);
  });

  test('Check says why a goal is not met, and announces it', async () => {
    await button(page, 'Check').click();
    await page.locator('[data-verdict=fail] [data-status=misses]', { hasText: 'keep its output' }).waitFor();
    await page.locator('[aria-live]', { hasText: /Not yet.*keep its output/ }).waitFor({ state: 'attached' });
  });

  test('Copy works where the browser offers no clipboard API', async () => {
    expect(await page.evaluate(() => [isSecureContext, 'clipboard' in navigator])).toEqual([false, false]);
    await button(block('tee /tmp/cycle.log'), 'Copy').click();
    await button(page, 'Copied').waitFor();

    await terminal().click();
    await page.keyboard.press('ControlOrMeta+V');
    await terminalShows('terraform plan 2>&1 | tee /tmp/cycle.log');
    await page.keyboard.press('Control+U');
  });

  test('Run is refused while a command runs, and types at the prompt', async () => {
    await type('echo asleep-$((1+1)); sleep 600');
    await terminalShows('asleep-2');
    await button(block('terraform init'), 'Run').click();
    expect(await block('terraform init').getByRole('alert').innerText()).toMatch(
      /^Not run: .* is still running\.$/,
    );
    expect(await terminal().innerText()).not.toContain('terraform init');

    await button(page, 'Interrupt').click();
    await expect.poll(() => terminal().innerText(), PATIENCE).toMatch(/\^C[^]*\$\s*$/);
    await button(block('terraform init'), 'Run').click();
    await terminalShows('successfully initialized');
  });

  test('a pass shows its success line and moves on, and the terminal keeps the focus', async () => {
    await type('terraform plan 2>&1 | tee /tmp/cycle.log');
    await page.locator('[data-step=fix][data-state=current]').waitFor();
    await page.getByRole('heading', { name: 'Break the cycle' }).waitFor();
    expect(await page.getByText('You have the evidence').isVisible()).toBe(true);
    expect(await terminal().locator(':focus').count()).toBe(1);
  });

  test('the width of the panes is remembered', async () => {
    const divider = page.getByRole('separator');
    const position = async () => Math.round((await divider.boundingBox())?.x ?? 0);
    const before = await position();
    await divider.press('ArrowLeft');
    await expect.poll(position, PATIENCE).toBeLessThan(before);
    const chosen = await position();
    await page.reload();
    await online();
    expect(await position()).toBe(chosen);
  });

  test('an ended sandbox resumes with its files and its step', async () => {
    await type('echo kept-$((6*7)) | tee note.txt');
    await terminalShows('kept-42');
    await button(page, 'End sandbox').click();
    await button(page.getByRole('dialog'), 'End sandbox').click();
    await page.locator('[data-sandbox=ended]').waitFor();

    await button(page, 'Resume').click();
    await online();
    await type('tr a-z A-Z < note.txt');
    await terminalShows('KEPT-42');
    expect(await page.locator('[data-step=fix]').getAttribute('data-state')).toBe('current');
  });

  test('the lesson page then offers to continue', async () => {
    const workbench = page.url();
    await page.getByRole('link', { name: 'Untangle a dependency cycle' }).click();
    await page.getByText('In progress · 1 of 3').waitFor();
    await button(page, 'Continue').click();
    await page.waitForURL(workbench);
  });
});

test('no page threw an error or fetched from another host', () => {
  expect(mishaps).toEqual([]);
});
