/** Characters behind AltGr and Option, in the built page: a bundler can change what xterm.js takes the platform for. */
import type { Browser } from 'playwright-core';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { launchBrowser } from './support/browser';
import { startServer, type TestServer } from './support/server';
import { newPage, pressStart } from './support/workbench';

const [ALT, CTRL, SHIFT] = [1, 2, 8];

/** The German layouts: a character, its key, that key's number, and any further modifier. */
type Key = [text: string, code: string, keyCode: number, more?: number];
const LAYOUTS: { platform: string; held: number; keys: Key[] }[] = [
  {
    platform: 'Win32',
    held: CTRL | ALT,
    keys: [
      ['{', 'Digit7', 55],
      ['}', 'Digit0', 48],
      ['[', 'Digit8', 56],
      [']', 'Digit9', 57],
      ['|', 'IntlBackslash', 226],
      ['@', 'KeyQ', 81],
      ['\\', 'Minus', 219],
    ],
  },
  {
    platform: 'MacIntel',
    held: ALT,
    keys: [
      ['{', 'Digit8', 56],
      ['}', 'Digit9', 57],
      ['[', 'Digit5', 53],
      [']', 'Digit6', 54],
      ['|', 'Digit7', 55],
      ['@', 'KeyL', 76],
      ['\\', 'Digit7', 55, SHIFT],
    ],
  },
];

let server: TestServer;
let browser: Browser;

beforeAll(async () => {
  [server, browser] = await Promise.all([
    startServer(['--lessons', 'tests/fixtures/lessons']),
    launchBrowser(),
  ]);
});
afterAll(() => Promise.all([browser.close(), server.close()]));

test.each(LAYOUTS)('a German keyboard types HCL on $platform', async ({ platform, held, keys }) => {
  const page = await newPage(browser);
  onTestFinished(() => page.context().close());
  const devtools = await page.context().newCDPSession(page);
  await devtools.send('Emulation.setUserAgentOverride', { userAgent: `Mozilla/5.0 (${platform})`, platform });
  await page.goto(`${server.url}/lessons/notes`);
  const bench = await pressStart(page);

  await bench.type(`clear; echo ready; read -r line; printf 'got %s.\\n' "$(cat -v <<< "$line")"`);
  await bench.shows(/^ready$/m);
  for (const [text, code, windowsVirtualKeyCode, more = 0] of keys) {
    const key = { key: text, code, windowsVirtualKeyCode, modifiers: held | more };
    await devtools.send('Input.dispatchKeyEvent', { type: 'keyDown', text, ...key });
    await devtools.send('Input.dispatchKeyEvent', { type: 'keyUp', ...key });
  }
  await page.keyboard.press('Enter');
  await bench.shows(/^got .*\.$/m);
  expect(await bench.screen()).toContain('got {}[]|@\\.');
});
