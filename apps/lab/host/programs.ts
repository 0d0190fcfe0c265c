import { execFile } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { rm, writeFile } from 'node:fs/promises';
import { delimiter, join } from 'node:path';
import { promisify } from 'node:util';
import { messageOf, Problem } from '../../core/problem';

export const runProgram = promisify(execFile);

const ADMIN_FOLDERS = ['/usr/local/sbin', '/usr/sbin', '/sbin'];
const SERVICE_POLICY = '/usr/sbin/policy-rc.d';
// It refuses only our own apt run, so it is harmless should a crash leave it behind.
const START_NO_SERVICES = '#!/bin/sh\n[ -z "$TFGARDEN_INSTALLING" ] || exit 101\n';

/** PATH with the folders of system daemons, which `su` and cron leave out. */
export function adminPath(): string {
  return [process.env.PATH, ...ADMIN_FOLDERS].filter(Boolean).join(delimiter);
}

export function findProgram(name: string): string | undefined {
  return adminPath()
    .split(delimiter)
    .map((folder) => join(folder, name))
    .find((file) => existsSync(file));
}

export function isRoot(): boolean {
  return process.getuid?.() === 0;
}

/** The `ID` of /etc/os-release, such as "debian". */
export function distribution(): string | undefined {
  if (!existsSync('/etc/os-release')) return undefined;
  return /^ID="?([\w.-]+)/m.exec(readFileSync('/etc/os-release', 'utf8'))?.[1];
}

export function canInstallPackages(): boolean {
  return isRoot() && ['debian', 'ubuntu'].includes(distribution() ?? '');
}

/** Installs system packages without starting their services, unless the host has its own policy on that. */
export async function installPackages(names: string[]): Promise<void> {
  const env = {
    ...process.env,
    PATH: adminPath(),
    DEBIAN_FRONTEND: 'noninteractive',
    TFGARDEN_INSTALLING: '1',
  };
  const options = { env, maxBuffer: Infinity };
  const addsPolicy = !existsSync(SERVICE_POLICY);
  if (addsPolicy) await writeFile(SERVICE_POLICY, START_NO_SERVICES, { mode: 0o755 });
  try {
    await runProgram('apt-get', ['update', '-qq'], options);
    const flags = ['-qq', '--yes', '--no-install-recommends', '-o', 'DPkg::Lock::Timeout=300'];
    await runProgram('apt-get', ['install', ...flags, ...names], options);
  } catch (error) {
    throw new Problem(
      `apt could not install ${names.join(' and ')}. Mend what it reports, then try again.\n${messageOf(error)}`,
    );
  } finally {
    if (addsPolicy) await rm(SERVICE_POLICY, { force: true });
  }
}
