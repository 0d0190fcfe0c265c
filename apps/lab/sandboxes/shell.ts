import { msg } from '../../core/messages/message';
import { Problem } from '../../core/problem';
import { GUEST, SCRATCH } from '../../core/sandbox-paths';
import {
  KEEPER_READY,
  KEEPER_SETTINGS,
  KEEPER_SOCKET,
  SECOND_TAB_SOCKET,
  STANDBY_FLAG,
  STANDBY_SOCKET,
  WATCH_SOCKET,
  type ShellSettings,
} from '../../core/terminal/keeper-files';
import { SILENCE_MS, type TabNumber } from '../../core/terminal/wire';
import type { Channel, Sandbox } from './driver';

// The lock keeps two pages from each starting a keeper. `head` lets go once the keeper has reported.
const ENSURE_KEEPER = `flock --close --timeout 20 ${SCRATCH} sh -c '
  if socat -u /dev/null UNIX-CONNECT:${KEEPER_SOCKET} 2>/dev/null; then echo ${KEEPER_READY}
  else setsid --fork ${GUEST} keeper </dev/null 2>&1 | head -n 1; fi'`;

const START_STANDBY = `setsid --fork ${GUEST} keeper ${STANDBY_FLAG} </dev/null 2>&1 | head -n 1`;
const WAKE_STANDBY = `[ -S ${STANDBY_SOCKET} ] && socat -u UNIX-CONNECT:${STANDBY_SOCKET} STDOUT 2>/dev/null`;

// With -T, socat ends by itself even when both of its peers have hung.
const RELAY = `socat -b 131072 -T ${(2 * SILENCE_MS) / 1000} STDIO UNIX-CONNECT`;

async function untilReady(sandbox: Sandbox, script: string, stdin?: string): Promise<void> {
  const { stdout, stderr } = await sandbox.exec('workspace', ['sh', '-c', script], {
    stdin,
    maxOutputBytes: 16 * 1024,
  });
  const report = stdout.toString().trim();
  if (report !== KEEPER_READY) {
    throw new Problem(msg('failure.shell', { cause: report || stderr.trim() || 'it was killed' }));
  }
}

/** Loads the keeper in a blank sandbox, so that `startShell` has only bash to start. Until then it sleeps. */
export function warmShell(sandbox: Sandbox): Promise<void> {
  return untilReady(sandbox, START_STANDBY);
}

/** Wakes or starts the keeper, which outlives this call and this server. Resolves once a prompt is up. */
export function startShell(sandbox: Sandbox, settings: ShellSettings): Promise<void> {
  return untilReady(
    sandbox,
    `cat >${KEEPER_SETTINGS} && { ${WAKE_STANDBY} || ${ENSURE_KEEPER}; }`,
    JSON.stringify(settings),
  );
}

/** A byte stream to the keeper. A keeper that was killed is replaced first, and has no second tab. */
export function attachToShell(sandbox: Sandbox, tab: TabNumber = 1): Promise<Channel> {
  const script =
    tab === 1
      ? `${ENSURE_KEEPER} >/dev/null; exec ${RELAY}:${KEEPER_SOCKET}`
      : `exec ${RELAY}:${SECOND_TAB_SOCKET}`;
  return sandbox.open('workspace', ['sh', '-c', script]);
}

/** A stream of copies of the screens. */
export function watchShell(sandbox: Sandbox): Promise<Channel> {
  return sandbox.open('workspace', ['sh', '-c', `exec ${RELAY}:${WATCH_SOCKET}`]);
}
