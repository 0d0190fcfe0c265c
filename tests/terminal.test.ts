import { createHash } from 'node:crypto';
import type { Browser, Page } from 'playwright-core';
import { afterAll, afterEach, beforeAll, beforeEach, expect, onTestFinished, test } from 'vitest';
import { controlMessage } from '../apps/core/terminal/wire';
import { DockerDriver } from '../apps/lab/sandboxes/docker/docker-driver';
import { startShell, warmShell } from '../apps/lab/sandboxes/shell';
import { LEAVE_TERMINAL_KEYS } from '../apps/web/terminal/keys';
import { launchBrowser } from './support/browser';
import { ownViewer } from './support/keeper';
import { startNetwork } from './support/network';
import { startServer, type TestServer } from './support/server';

const PATIENT = { timeout: 60_000, interval: 50 };
const PROMPT = /\$$/;
const VIEWPORT = { width: 1400, height: 800 };

/** Runs in the page. No lesson has a block as hard as the one that we want to run. */
function exposeShellSocket() {
  const { send } = WebSocket.prototype;
  WebSocket.prototype.send = function (message) {
    (window as any).sendToShell = (bytes: number[]) => send.call(this, Uint8Array.from(bytes));
    if ((window as any).keepsItsSize && new TextDecoder().decode(message).includes('"type":"view"')) return;
    send.call(this, message);
  };
}

let server: TestServer;
let network: Awaited<ReturnType<typeof startNetwork>>;
let browser: Browser;
let page: Page;
const pageErrors: Error[] = [];

beforeAll(async () => {
  server = await startServer();
  network = await startNetwork(Number(new URL(server.url).port));
  // By any name but localhost, plain HTTP is not a secure context.
  browser = await launchBrowser({
    args: ['--host-resolver-rules=MAP garden.test 127.0.0.1', '--no-proxy-server'],
  });
  const context = await browser.newContext({ viewport: VIEWPORT });
  context.setDefaultTimeout(PATIENT.timeout);
  await context.addInitScript(exposeShellSocket);
  page = await context.newPage();
  page.on('pageerror', (error) => pageErrors.push(error));
  await page.goto(`http://garden.test:${network.port}/lessons/cycle-error`);
  await page.getByRole('button', { name: 'Start the sandbox' }).click();
});

afterAll(async () => {
  await browser?.close();
  network?.close();
  await server?.close();
});

async function sandboxOfPage() {
  const driver = new DockerDriver(server.docker, server.installation.id, {});
  const attempt = new URL(page.url()).pathname;
  return driver.get(
    await page.evaluate(async (path) => (await (await fetch(path)).json()).sandbox.id, `/api/v1${attempt}`),
  );
}

/** Reports go to the viewer that was used last, so a page that resizes, as when a notice goes, would take them. */
async function hearReports() {
  const keepSize = (kept: boolean) =>
    page.evaluate((value) => void ((window as any).keepsItsSize = value), kept);
  await keepSize(true);
  onTestFinished(() => keepSize(false));
  return ownViewer(await sandboxOfPage());
}

/** That of `terraform init`. */
const runButton = () => page.getByRole('button', { name: 'Run', exact: true }).first();

const terminal = (tab: Page) => tab.getByTestId('terminal');

async function screen(tab = page) {
  const rows = await terminal(tab).locator('.xterm-rows > div').allTextContents();
  return rows
    .map((row) => row.replaceAll('\u00a0', ' ').trimEnd())
    .join('\n')
    .trimEnd();
}

const shows = (pattern: RegExp, tab = page) => expect.poll(() => screen(tab), PATIENT).toMatch(pattern);
const status = (name: string, tab = page) =>
  tab.locator(`[data-testid=terminal][data-status=${name}]`).waitFor();

async function ready(tab = page) {
  await status('online', tab);
  await terminal(tab).locator('textarea').focus();
}

async function enter(line: string, tab = page) {
  await tab.keyboard.insertText(line);
  await tab.keyboard.press('Enter');
}

let serial = 0;
/** Runs a command on a clear screen, and returns what it printed. */
async function output(command: string, tab = page) {
  const end = `end-${++serial}`;
  await enter(`clear; ${command}; echo ${end}`, tab);
  await shows(new RegExp(`^${end}\n.*\\$$`, 'm'), tab);
  return (await screen(tab)).split(end)[0].trimEnd();
}

async function reload() {
  await page.reload();
  await ready();
}

/** Through the browser's own clipboard and keys, as the page has no Clipboard API here. */
async function paste(text: string) {
  await page.evaluate((value) => {
    const source = Object.assign(document.createElement('textarea'), { value });
    document.body.append(source);
    source.select();
    document.execCommand('copy');
    source.remove();
  }, text);
  await ready();
  await page.keyboard.press('ControlOrMeta+V');
}

const size = async (tab = page) => (await output('stty size', tab)).split(' ').map(Number);
const keeperKb = async () => Number(await output('ps -o rss= -C garden-keeper'));

beforeEach(async () => {
  await page.bringToFront();
  await ready();
  await page.keyboard.press('Control+u');
  await output('true');
});

afterEach(() => expect(pageErrors).toEqual([]));

test('it is bash in the project, in colour, on a page that is not a secure context', async () => {
  expect(await page.evaluate(() => isSecureContext)).toBe(false);
  expect(await output('echo $0 $TERM $PWD')).toBe('bash xterm-256color /home/student/tf-garden');
  await output(String.raw`printf '\e[31mred\e[m \e[32mgreen\e[m plain\n'`);
  const colours = await terminal(page)
    .locator('.xterm-rows > div:first-child span', { hasText: /\w/ })
    .evaluateAll((spans) => spans.map((span) => getComputedStyle(span).color));
  expect(new Set(colours).size).toBe(3);
});

test('history works with the arrow and with Ctrl-P', async () => {
  await enter('echo first');
  await shows(/^first\n.*\$$/m);
  await page.keyboard.press('Control+p');
  await shows(/^first\n.*\$ echo first$/m);
  await page.keyboard.press('ArrowUp');
  await shows(/^first\n.*\$ clear; true/m);
});

test('Cyrillic and Japanese are typed, erased and measured properly', async () => {
  await enter('clear; read -p "say: " word');
  await shows(/^say:$/);
  await page.keyboard.type('Привет 日本語ы');
  await page.keyboard.press('Backspace');
  await page.keyboard.press('Enter');
  await shows(PROMPT);
  expect(await output('echo "$word" ${#word}')).toBe('Привет 日本語 10');
  // The emoji is two cells wide only from Unicode 9 on.
  expect(await output(String.raw`printf '🌱ab\e[4GX\n'`)).toBe('🌱aX');
});

test('the shell follows the size of the window', async () => {
  const [rows, cols] = await size();
  expect(await terminal(page).locator('.xterm-rows > div').count()).toBe(rows);
  await page.setViewportSize({ width: 1700, height: 1000 });
  await expect.poll(async () => (await size())[0], PATIENT).toBeGreaterThan(rows);
  expect((await size())[1]).toBeGreaterThan(cols);
  await page.setViewportSize(VIEWPORT);
  await expect.poll(size, PATIENT).toEqual([rows, cols]);
});

test('a reload returns to the same screen, inside vim too', async () => {
  await enter('clear; kept=yes; echo before vim; vim /tmp/note');
  await shows(/\[New\]/);
  await page.keyboard.type('iстрока one');
  await shows(/строка one[^]*INSERT.*1,17-11/);
  const before = await screen();
  await reload();
  await expect.poll(screen, PATIENT).toBe(before);
  await page.keyboard.press('ArrowLeft');
  await page.keyboard.type('c');
  await page.keyboard.press('Escape');
  await page.keyboard.type(':wq\n');
  await shows(/^before vim\n.*\$$/);
  expect(await output('echo $kept; cat /tmp/note')).toBe('yes\nстрока once');
});

test('Ctrl-C stops a flood, which takes no more memory as it goes on', async () => {
  const flood = async (megabytes: number) => {
    const target = network.bytesToBrowser + megabytes * 2 ** 20;
    await enter(`yes ${'y'.repeat(60)}`);
    await expect.poll(() => network.bytesToBrowser, PATIENT).toBeGreaterThan(target);
    await page.keyboard.press('Control+c');
    await shows(PROMPT);
    return keeperKb();
  };
  const warm = await flood(10);
  expect((await flood(30)) - warm).toBeLessThan(20 * 1024);
});

test('a paste of 100 KB arrives whole, in a program and at the prompt', async () => {
  const text = Array.from({ length: 2500 }, (_, line) => `${line}\tстрока 日本語 of the long paste\n`).join(
    '',
  );
  const digest = createHash('sha1').update(text).digest('hex');
  expect(Buffer.byteLength(text)).toBeGreaterThan(100 * 1024);

  await enter('clear; echo waiting; cat >/tmp/pasted');
  await shows(/^waiting$/);
  await paste(text);
  await page.keyboard.press('Control+d');
  await shows(PROMPT);
  expect(await output('sha1sum </tmp/pasted')).toContain(digest);

  await paste(`sha1sum <<'END'\n${text}END`);
  await page.keyboard.press('Enter');
  await shows(new RegExp(`${digest}  -\n.*\\$$`));
});

test('a dropped connection comes back by itself, and input is neither repeated nor saved up', async () => {
  await enter('clear; echo once >>/tmp/count; echo counted');
  await shows(/^counted\n.*\$$/);
  await page.keyboard.type('echo half');
  await shows(/half$/);
  const before = await screen();
  network.cut();
  await terminal(page).getByText('Reconnecting…').waitFor();
  await enter('; echo offline >>/tmp/count');
  await runButton().click();
  await page.getByText('the terminal is offline').first().waitFor();
  network.mend();
  await ready();
  await enter('-typed');
  await expect.poll(screen, PATIENT).toContain(`${before}-typed\nhalf-typed\n`);
  expect(await output('cat /tmp/count')).toBe('once');
});

test('a run button names what is running, and never joins a half-typed line', async () => {
  for (const [command, shown, reason, leave] of [
    ['vim', /^~$/m, 'vim is open', ':q'],
    ['terraform -chdir=/tmp console', /^>$/m, 'terraform console is still running', 'exit'],
  ] as const) {
    await enter(command);
    await shows(shown);
    await runButton().click();
    await page.getByText(reason).first().waitFor();
    await ready();
    await enter(leave);
    await shows(PROMPT);
  }
  await enter('echo "left open');
  await page.keyboard.type('and half');
  await runButton().click();
  await shows(/Terraform has been successfully initialized[^]*\$$/);
});

test('a block runs whole: its heredoc keeps tabs, and no command eats the lines after it', async () => {
  const command = "clear\ncat -T <<'END'\n\tkey = $value!\nEND\nread -t 0.1 eaten\necho last\n";
  await page.evaluate(
    (run) => (window as any).sendToShell(run),
    [...controlMessage({ type: 'run', id: 0, command })],
  );
  await shows(/^\^Ikey = \$value!\nlast\n.*\$$/);
});

test('two tabs share the shell, and a question to the terminal gets one answer', async () => {
  const other = await page.context().newPage();
  await other.goto(page.url());
  await ready(other);
  const ask = String.raw`stty -echo; printf '\e[6n\e[c\e]11;?\a'; read -rt 1 -d '' got; stty echo; echo "$got" | cat -v`;
  const answers = await output(ask, other);
  expect(answers).toMatch(/^\^\[\[1;1R\^\[\[\?1;2c\^\[\]11;rgb:[\w/]+\^\[\\$/);
  await expect.poll(screen, PATIENT).toBe(await screen(other));

  const debuggerOfOther = await page.context().newCDPSession(other);
  await debuggerOfOther.send('Debugger.enable');
  await debuggerOfOther.send('Debugger.pause');
  await page.bringToFront();
  await ready();
  expect(await output('seq 500000')).toMatch(/499999\n500000$/);
  await debuggerOfOther.send('Debugger.disable');
  await expect.poll(() => screen(other), PATIENT).toBe(await screen());

  await other.close();
  await expect.poll(() => output('pgrep -c socat'), PATIENT).toBe('1');
});

test('Tab completes, and the documented keys leave the terminal', async () => {
  const focused = () => terminal(page).evaluate((root) => root.contains(document.activeElement));
  await page.keyboard.type('cat provid\t');
  await shows(/cat providers\.tf$/);
  expect(await focused()).toBe(true);
  await page.keyboard.press(LEAVE_TERMINAL_KEYS);
  expect(await focused()).toBe(false);
});

test('selected text can be copied, and a program cannot read the clipboard', async () => {
  await output('echo seedling');
  await terminal(page)
    .locator('.xterm-screen')
    .dblclick({ position: { x: 20, y: 8 } });
  await page.keyboard.press('ControlOrMeta+c');
  expect(await output(String.raw`printf '\e]52;c;?\a'; read -rt 0.5 -d '' got; echo "[$got]"`)).toBe('[]');
  await page.keyboard.press('ControlOrMeta+v');
  await shows(/\$ seedling$/);
});

test('a command is reported with its text and status, and never with what it read', async () => {
  const { ends, type } = await hearReports();
  const heredoc = 'cat <<E\n100%; да\nE';
  const asking = 'read -sp "Password: " secret';
  for (const [index, keys] of ['false', '\rfalse', `\x1b[200~${heredoc}\ntrue\x1b[201~`].entries()) {
    type(`${keys}\r`);
    await expect.poll(() => ends.length, PATIENT).toBe(index + 1);
  }
  type(`${asking}\r`);
  await shows(/^Password:$/m);
  type('hunter2\r');
  await expect
    .poll(() => ends.map(({ ran }) => [ran?.command, ran?.exitCode]), PATIENT)
    .toEqual([
      ['false', 1],
      ['false', 1],
      [`${heredoc}\ntrue`, 0],
      [asking, 0],
    ]);
  expect(JSON.stringify(ends)).not.toContain('hunter2');
});

test('a save is reported while nano is open, but not from an ordinary command', async () => {
  const viewer = await hearReports();
  viewer.type('touch ~/note; sleep 0.8\r');
  await expect.poll(() => viewer.ends.length, PATIENT).toBe(1);
  expect(viewer.saves).toBe(0);
  viewer.type('nano ~/note\r');
  await shows(/GNU nano/);
  viewer.type('saved\x13');
  await expect.poll(() => viewer.saves, PATIENT).toBe(1);
  viewer.type('\x18');
  await shows(PROMPT);
});

test('the end of a command is reported once, with its output, in any shell', async () => {
  const { ends, type } = await hearReports();
  for (const change of [
    'true',
    'PS1="new$ "; PROMPT_COMMAND=true',
    'bash',
    'unset PROMPT_COMMAND PS0',
    'sh',
    'exit',
    'exit',
  ]) {
    type(`clear; ${change}\r`);
    await expect.poll(() => ends.length, PATIENT).toBe(1);
    type('\r');
    await shows(/\$\n.*\$$/);
    type(String.raw`printf '\033[31mError:\033[m '; sleep 0.5; echo Cycle` + '\r');
    await expect.poll(() => ends.slice(1).map(({ output }) => output), PATIENT).toEqual(['Error: Cycle']);
    ends.length = 0;
  }
});

test('exit gives a new shell, even with no project folder or a ~/.bashrc that exits', async () => {
  await enter('clear; old=1; cd /; exit');
  await shows(/This is a new one\.\n.*\$$/);
  expect(await output('echo "[$old]" $PWD')).toBe('[] /home/student/tf-garden');
  await enter('clear; mv ~/tf-garden ~/moved; echo exit >~/.bashrc; exit');
  await shows(/skips ~\/\.bashrc\.\n.*\$$/);
  expect(await output('pwd; rm ~/.bashrc; mv moved tf-garden')).toBe('/home/student');
  await enter('clear; exit');
  await shows(/This is a new one\.\n.*\$$/);
});

test('a killed keeper is replaced by one with the same settings', async () => {
  const settings = 'pwd; env | grep -v ^OLDPWD | sort | sha1sum';
  const before = await output(settings);
  await enter('kill -KILL $PPID');
  await shows(/^[^\n]*\$$/);
  await ready();
  expect(await output(settings)).toBe(before);
  expect(await output('pgrep -c garden-keeper')).toBe('1');
});

test('a keeper on standby runs no shell until it has its settings', async () => {
  const sandbox = await sandboxOfPage();
  const inside = async (script: string) =>
    String((await sandbox.exec('workspace', ['sh', '-c', script])).stdout).trim();
  network.cut();
  await inside(
    'keeper=$(pgrep -x garden-keeper); kill -KILL $keeper; while [ -e /proc/$keeper ]; do sleep 0.05; done',
  );
  await warmShell(sandbox);
  const keeper = await inside('pgrep -x garden-keeper');
  expect(await inside(`pgrep -c -P ${keeper}`)).toBe('0');
  await startShell(sandbox, { cwd: '/tmp', env: { WOKEN: 'yes' } });
  network.mend();
  await shows(/:\/tmp\$$/);
  await ready();
  expect(await output('echo $PPID $WOKEN')).toBe(`${keeper} yes`);
});
