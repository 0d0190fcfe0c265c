import { basename } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { attempt } from 'es-toolkit';
import { type Message, msg } from '../core/messages/message';
import { commandLineOf, isTerraform, processes, signal, subcommandIn } from './proc';

interface TerraformProcess {
  pid: number;
  /** Such as `terraform apply`. */
  name: string;
  suspended: boolean;
}

const GRACE_MS = 20_000;

function running(): TerraformProcess[] {
  return processes().flatMap(({ pid, state }) => {
    const line = attempt(() => commandLineOf(pid))[1] ?? [];
    if (!isTerraform(line)) return [];
    const [path = '', ...args] = line;
    const name = `${basename(path)} ${subcommandIn(args).slice(0, 40)}`.trim();
    return { pid, name, suspended: state === 'T' };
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

async function gone(withinMs: number): Promise<void> {
  for (const deadline = Date.now() + withinMs; running().length && Date.now() < deadline;) await delay(100);
}

/** Stops Terraform as Ctrl-C would, so that it writes its state and frees its lock before a last snapshot. */
export async function main(): Promise<void> {
  for (const { pid } of running()) signal(pid, 'SIGCONT');
  for (const { pid, name } of running()) signal(pid, name.endsWith(' console') ? 'SIGKILL' : 'SIGINT');
  await gone(GRACE_MS);
  for (const { pid } of running()) signal(pid, 'SIGKILL');
  await gone(2000);
}
