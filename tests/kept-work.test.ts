/** What the editor has saved outlasts its sandbox, and what it has not outlasts its window. */
import { strFromU8, unzipSync } from 'fflate';
import type { Browser, Page } from 'playwright-core';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { PROJECT } from '../apps/core/sandbox-paths';
import { launchBrowser } from './support/browser';
import { currentStep, type Learner, newLearner, PATIENT } from './support/learner';
import { startServer, type TestServer } from './support/server';
import { newPage } from './support/workbench';

let server: TestServer;
let browser: Browser;

beforeAll(async () => {
  [server, browser] = await Promise.all([
    startServer(['--lessons', 'tests/fixtures/lessons']),
    launchBrowser(),
  ]);
});
afterAll(() => Promise.all([browser.close(), server.close()]));

describe('an acknowledged change', () => {
  let learner: Learner;
  let id: string;

  async function editor(job: string, body: object) {
    const reply = await learner.request('POST', `/attempts/${id}/editor/${job}`, body);
    expect(reply.status).toBe(200);
    return (await reply.json()) as { hash: string };
  }
  const create = (path: string, text: string) => editor('save', { path, text, base: null });

  async function removeWorkspace() {
    const { id: sandboxId } = await learner.sandbox();
    const doomed = (await server.containers()).filter(
      ({ Names: [name = ''] }) => name.includes(sandboxId) && name.includes('workspace'),
    );
    expect(doomed).toHaveLength(1);
    for (const { Id } of doomed) await server.docker.getContainer(Id).remove({ force: true });
    return sandboxId;
  }

  async function loseWorkspace() {
    const lost = await removeWorkspace();
    await learner.until(({ sandbox }) => sandbox.state === 'ready' && sandbox.id !== lost);
  }

  beforeAll(async () => {
    learner = await newLearner(server);
    ({ id } = await learner.begin('notes'));
  });

  test('survives a lost workspace, whichever route made it, and a new server', async () => {
    const { hash } = await create('a.tf', 'first');
    await editor('save', { path: 'a.tf', text: 'second\r\n🌱', base: hash });
    await editor('rename', { path: 'a.tf', to: 'deep/b.tf' });
    await create('a.tf', 'third');
    await server.restart('SIGKILL');
    await learner.ready();
    await editor('delete', { path: 'README.txt' });
    await learner.act('file', { path: 'block.tf', content: 'fourth' });
    await loseWorkspace();
    expect(await learner.run('cat deep/b.tf a.tf block.tf; test -e README.txt && echo back')).toBe(
      'second\r\n🌱thirdfourth',
    );
  });

  test('does not undo what the shell did to the file before the next snapshot', async () => {
    await create('c.tf', 'editor');
    await learner.run('printf shell > c.tf');
    await learner.act('end');
    await learner.act('resume');
    await learner.ready();
    await create('d.tf', ' and later');
    await loseWorkspace();
    expect(await learner.run('cat c.tf d.tf')).toBe('shell and later');
  });

  test('is in the download of an attempt whose sandbox was lost', async () => {
    await create('e.tf', 'downloaded');
    await removeWorkspace();
    await learner.act('end');
    const reply = await learner.request('GET', `/attempts/${id}/download`);
    const files = unzipSync(new Uint8Array(await reply.arrayBuffer()));
    expect(strFromU8(files['notes/tf-garden/e.tf'] ?? new Uint8Array())).toBe('downloaded');
  });

  test('is put back where the snapshot has a folder or a read-only file of that name', async () => {
    await learner.act('resume');
    await learner.run('mkdir was-folder; echo old > locked; chmod 444 locked');
    await learner.act('end');
    await learner.act('resume');
    await learner.run('rmdir was-folder; rm -f locked');
    for (const name of ['was-folder', 'locked']) await create(name, name);
    await loseWorkspace();
    expect(await learner.run('cat was-folder locked')).toBe('was-folderlocked');
  });

  test('does not cost a file that the shell had moved out of its way', async () => {
    await learner.run('echo precious > moved.tf');
    await learner.act('end');
    await learner.act('resume');
    await learner.run('mv moved.tf safe.tf');
    await create('moved.tf', 'new');
    await loseWorkspace();
    expect(await learner.run(`tar -xzOf ~/earlier-files.tar.gz --wildcards '*/moved.tf'`)).toBe('precious\n');
  });

  test('is set aside by going back to the last save', async () => {
    await create('regretted.tf', 'regretted');
    await learner.act('go-back');
    await learner.ready();
    expect(await learner.run('ls; tar -tzf ~/earlier-files.tar.gz | grep -c regretted')).toMatch(
      /^(?![^]*regretted)[^]*\n1\n$/,
    );
  });

  test('is taken into a snapshot once many megabytes wait', async () => {
    for (let count = 0; count < 10; count += 1) await create(`/tmp/big-${count}`, 'x'.repeat(2 ** 20));
    expect((await learner.view()).savedAt).toBeDefined();
    await loseWorkspace();
    expect(await learner.run('cat /tmp/big-* | wc -c')).toBe(`${10 * 2 ** 20}\n`);
  });

  test('goes with a rewind', async () => {
    await create('f.tf', 'rewound');
    expect(currentStep(await learner.act('rewind', { step: 'first' }))).toBe('first');
    expect(await learner.run('ls')).not.toMatch(/\.tf/);
  });
});

describe('unsaved text', () => {
  let one: Page, two: Page;
  const code = (page: Page) => page.locator('.cm-content:visible');
  const shows = (page: Page, text: RegExp) =>
    expect.poll(() => code(page).innerText(), PATIENT).toMatch(text);

  async function openFile(page: Page) {
    const button = page.getByRole('button', { name: /^Editor/ });
    const file = page.getByRole('treeitem', { name: /^README\.txt/ });
    await page.locator('[data-testid=terminal][data-status=online]').waitFor({ state: 'attached' });
    if ((await button.getAttribute('aria-expanded')) !== 'true') await button.click();
    await file.click();
    await code(page).waitFor();
  }

  async function rewrite(page: Page, text: string) {
    await code(page).click();
    await page.keyboard.press('Control+A');
    await page.keyboard.type(text);
  }

  const reload = (page: Page) => page.reload().then(() => openFile(page));

  beforeAll(async () => {
    one = await newPage(browser);
    await one.goto(`${server.url}/lessons/notes`);
    await one.getByRole('button', { name: 'Start the sandbox' }).click();
    await one.waitForURL(/\/attempts\//);
    one.context().on('dialog', (dialog) => void dialog.accept());
    two = await one.context().newPage();
    await two.goto(one.url());
    for (const page of [one, two]) await openFile(page);
  });

  test('of two windows stays each one’s own through a reload, and through the other’s save', async () => {
    await rewrite(one, 'from one');
    await rewrite(two, 'from two');
    for (const page of [one, two]) await reload(page);
    expect([await code(one).innerText(), await code(two).innerText()]).toEqual(['from one', 'from two']);

    await two.getByRole('button', { name: 'Save', exact: true }).click();
    await one.locator('[data-conflict]').waitFor();
    await one.reload();
    await one.getByRole('img', { name: /unsaved/i }).waitFor();
    await one.getByRole('button', { name: /^Editor/ }).click();
    await one.locator('[data-conflict]').getByText('from one').waitFor();
  });

  test('stays in its window when another loads while that one is away', async () => {
    const address = two.url();
    await rewrite(two, 'was away');
    await two.goto('about:blank');
    await one.reload();
    await one.getByRole('img', { name: /unsaved/i }).waitFor();
    await two.goto(address);
    await openFile(two);
    await shows(two, /^was away$/);
    await one.getByRole('button', { name: /^Editor/ }).click();
    await one.getByRole('button', { name: 'Discard it' }).click();
  });

  test('of a closed window is set aside in the next that loads', async () => {
    await rewrite(two, 'two again');
    await one.close();
    await reload(two);
    await shows(two, /^two again$/);
    await two.getByRole('button', { name: 'Swap it in' }).click();
    await shows(two, /^from one$/);
  });

  test('that an earlier release kept still opens', async () => {
    const path = `${PROJECT}/README.txt`;
    const key = `tfgarden-unsaved:${two.url().split('/').pop()?.slice(0, 36)}:${path}`;
    const kept = { path, draft: { text: 'from before', bom: false, crlf: false }, setAside: [] };
    await two.evaluate(
      ([name = '', value = '']) => localStorage.setItem(name, value),
      [key, JSON.stringify(kept)],
    );
    await reload(two);
    await two.getByRole('button', { name: 'Swap it in' }).click();
    await shows(two, /^from before$/);
  });
});
