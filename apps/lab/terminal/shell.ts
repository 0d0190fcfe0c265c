import { Problem } from '../../core/problem';
import { GUEST, SCRATCH } from '../../core/sandbox-paths';
import {
  KEEPER_READY,
  KEEPER_SETTINGS,
  KEEPER_SOCKET,
  type ShellSettings,
} from '../../core/terminal/keeper-files';
import { SILENCE_MS } from '../../core/terminal/wire';
import type { Channel, Sandbox } from '../sandboxes/driver';

// The lock keeps two tabs from each starting a keeper. `head` lets go once the keeper has reported.
const ENSURE_KEEPER = `flock --close --timeout 20 ${SCRATCH} sh -c '
  if socat -u /dev/null UNIX-CONNECT:${KEEPER_SOCKET} 2>/dev/null; then echo ${KEEPER_READY}
  else setsid --fork ${GUEST} keeper </dev/null 2>&1 | head -n 1; fi'`;

// With -T, socat ends by itself even when both of its peers have hung.
const RELAY = `socat -b 131072 -T ${(2 * SILENCE_MS) / 1000} STDIO UNIX-CONNECT:${KEEPER_SOCKET}`;

/** Starts the keeper, which outlives this call and this server. Resolves once a prompt is up. */
export async function startShell(sandbox: Sandbox, settings: ShellSettings): Promise<void> {
  const { stdout, stderr } = await sandbox.exec(
    'workspace',
    ['sh', '-c', `cat >${KEEPER_SETTINGS} && ${ENSURE_KEEPER}`],
    { stdin: JSON.stringify(settings), maxOutputBytes: 16 * 1024 },
  );
  const report = stdout.toString().trim();
  if (report !== KEEPER_READY) {
    throw new Problem(`The sandbox's shell did not start: ${report || stderr.trim() || 'it was killed'}`);
  }
}

/** A byte stream to the keeper. A keeper that was killed is replaced first. */
export function attachToShell(sandbox: Sandbox): Promise<Channel> {
  return sandbox.open('workspace', ['sh', '-c', `${ENSURE_KEEPER} >/dev/null; exec ${RELAY}`]);
}
