/** What the kernel knows of a launcher and of the Terraform that started it. */
import { readdirSync, readFileSync, readlinkSync } from 'node:fs';
import { commandLineOf, isTerraform, statOf, wordsOf } from '../proc';

export interface Caller {
  /** Terraform's arguments. */
  args: string[];
  /** Its working folder, after any -chdir. */
  folder: string;
  /** As given to the provider. */
  env: Record<string, string>;
  /** In milliseconds since the epoch. */
  startedAt: number;
}

const MS_PER_TICK = 10;

/** The process may have been a shell for long before, but Go starts its other threads as the program begins. */
function startTickOf(pid: number): number {
  const threads = readdirSync(`/proc/${pid}/task`).filter((thread) => Number(thread) !== pid);
  const ticks = threads.map((thread) => statOf(`${pid}/task/${thread}`).startTick);
  return ticks.length ? Math.min(...ticks) : 0;
}

/** Throws unless the launcher is the child of Terraform or OpenTofu. */
export function callerOf(launcher: string): Caller {
  const { parent } = statOf(launcher);
  const line = commandLineOf(parent);
  if (!isTerraform(line)) throw new Error('The caller is not Terraform.');
  const uptime = parseFloat(readFileSync('/proc/uptime', 'utf8'));
  const bootedAt = Date.now() - uptime * 1000;
  return {
    args: line.slice(1),
    folder: readlinkSync(`/proc/${launcher}/cwd`),
    env: Object.fromEntries(
      wordsOf(launcher, 'environ').map((entry) => {
        const [name = '', ...value] = entry.split('=');
        return [name, value.join('=')];
      }),
    ),
    startedAt: bootedAt + startTickOf(parent) * MS_PER_TICK,
  };
}
