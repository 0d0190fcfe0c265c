/** What the kernel knows of a launcher and of the Terraform that started it. */
import { readdirSync, readFileSync, readlinkSync } from 'node:fs';
import { commandLineOf, isTerraform } from '../command-line';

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

const listAt = (path: string): string[] => readFileSync(path, 'utf8').split('\0').slice(0, -1);

/** The fields of proc_pid_stat(5), counted from the one after the name. */
function statOf(pid: string): string[] {
  const stat = readFileSync(`/proc/${pid}/stat`, 'utf8');
  return stat.slice(stat.lastIndexOf(')') + 2).split(' ');
}

/** The process may have been a shell for long before, but Go starts its other threads as the program begins. */
function startTickOf(pid: string): number {
  const threads = readdirSync(`/proc/${pid}/task`).filter((thread) => thread !== pid);
  const ticks = threads.map((thread) => Number(statOf(`${pid}/task/${thread}`)[19]));
  return ticks.length ? Math.min(...ticks) : 0;
}

/** Throws unless the launcher is the child of Terraform or OpenTofu. */
export function callerOf(launcher: string): Caller {
  const [, parent = ''] = statOf(launcher);
  const line = commandLineOf(parent);
  if (!isTerraform(line)) throw new Error('The caller is not Terraform.');
  const uptime = parseFloat(readFileSync('/proc/uptime', 'utf8'));
  const bootedAt = Date.now() - uptime * 1000;
  return {
    args: line.slice(1),
    folder: readlinkSync(`/proc/${launcher}/cwd`),
    env: Object.fromEntries(
      listAt(`/proc/${launcher}/environ`).map((entry) => {
        const [name = '', ...value] = entry.split('=');
        return [name, value.join('=')];
      }),
    ),
    startedAt: bootedAt + startTickOf(parent) * MS_PER_TICK,
  };
}

export function commandOf({ args }: Caller): string {
  return args.find((argument) => !argument.startsWith('-')) ?? '';
}
