import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { type Browser, chromium } from 'playwright-core';
import { packageRoot } from '../../apps/lab/host/installation';
import { distribution, findProgram, installPackages, isRoot, runProgram } from '../../apps/lab/host/programs';

function findChromium(): string | undefined {
  const chosen = process.env.TFGARDEN_CHROMIUM;
  if (chosen && !existsSync(chosen))
    throw new Error(`TFGARDEN_CHROMIUM names ${chosen}, which does not exist.`);
  return [
    chosen,
    ...['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable'].map(findProgram),
    '/Applications/Chromium.app/Contents/MacOS/Chromium',
    '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome',
    chromium.executablePath(),
  ].find((path) => path && existsSync(path));
}

export async function ensureChromium(): Promise<string> {
  if (!findChromium()) {
    console.error('Installing Chromium for the browser tests');
    // Ubuntu's package is only a pointer to a snap.
    if (isRoot() && distribution() === 'debian') await installPackages(['chromium', 'fonts-dejavu-core']);
    else {
      const playwright = join(packageRoot, 'node_modules', '.bin', 'playwright-core');
      const flags = isRoot() ? ['--no-shell', '--with-deps'] : ['--no-shell'];
      await runProgram(process.execPath, [playwright, 'install', ...flags, 'chromium'], {
        maxBuffer: Infinity,
      });
    }
  }
  const path = findChromium();
  if (!path) throw new Error('Chromium is missing. Install it, or set TFGARDEN_CHROMIUM to its program.');
  return path;
}

export async function launchBrowser(options: { args?: string[] } = {}): Promise<Browser> {
  return chromium.launch({ ...options, executablePath: await ensureChromium() });
}
