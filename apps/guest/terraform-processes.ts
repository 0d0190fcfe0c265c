import { readdirSync, readFileSync } from 'node:fs';
import { basename } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { type Message, msg } from '../core/messages/message';
import { commandLineOf, isTerraform } from './command-line';

interface TerraformProcess {
  pid: number;
  /** Such as `terraform apply`. */
  name: string;
  suspended: boolean;
}

const GRACE_MS = 20_000;

function running(): TerraformProcess[] {
  return readdirSync('/proc').flatMap((pid) => {
    try {
      const line = /^\d+$/.test(pid) ? commandLineOf(pid) : [];
      if (!isTerraform(line)) return [];
      const [path = '', ...args] = line;
      const program = basename(path);
      const subcommand = args.find((argument) => !argument.startsWith('-')) ?? '';
      const suspended = /^State:\s+T/m.test(readFileSync(`/proc/${pid}/status`, 'utf8'));
      return [{ pid: Number(pid), name: `${program} ${subcommand.slice(0, 40)}`.trim(), suspended }];
    } catch {
      // Not a process, or one that has just ended.
      return [];
    }
  });
}

function wayOut({ pid, name, suspended }: TerraformProcess): Message {
  if (suspended) return msg('busy.suspended');
  if (name.endsWith(' console')) return msg('busy.console');
  return msg(/ (apply|destroy)$/.test(name) ? 'busy.approval' : 'busy.interrupt', { pid });
}

export function busyNotice(): Message | undefined {
  const [found] = running();
  return found && msg('busy.running', { program: found.name, detail: wayOut(found) });
}

function signalAll(signal: (found: TerraformProcess) => NodeJS.Signals): void {
  for (const found of running()) {
    try {
      process.kill(found.pid, signal(found));
    } catch {
      // It has just ended.
    }
  }
}

async function gone(withinMs: number): Promise<void> {
  for (const deadline = Date.now() + withinMs; running().length && Date.now() < deadline;) await delay(100);
}

/** Stops Terraform as Ctrl-C would, so that it writes its state and frees its lock before a last snapshot. */
export async function main(): Promise<void> {
  signalAll(() => 'SIGCONT');
  signalAll(({ name }) => (name.endsWith(' console') ? 'SIGKILL' : 'SIGINT'));
  await gone(GRACE_MS);
  signalAll(() => 'SIGKILL');
  await gone(2000);
}
