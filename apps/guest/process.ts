import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { setTimeout as delay } from 'node:timers/promises';
import { type Message, msg, type Text } from '../core/messages/message';
import { processes, signal } from './proc';

export interface RunOptions {
  /** What to call it, if it is cut off. */
  name?: Text;
  cwd: string;
  env?: Record<string, string>;
  timeoutMs: number;
  maxOutputBytes: number;
  /** Leave running what it started in the background. */
  keepChildren?: boolean;
}

export interface Run {
  exitCode: number;
  /** Why it was killed, if it was. */
  cutOff?: Message;
  stdout: string;
  stderr: string;
}

/** A background child can hold the pipes open for ever, so they get only this long after the exit. */
const DRAIN_MS = 500;

/** The whole session, since `timeout` and job control move their children to other process groups. */
function killSession(leader: number): void {
  for (const { group, session } of processes()) if (session === leader) signal(-group, 'SIGKILL');
}

export async function run(program: string, args: string[], options: RunOptions): Promise<Run> {
  const child = spawn(program, args, {
    cwd: options.cwd,
    env: { ...process.env, ...options.env },
    stdio: ['ignore', 'pipe', 'pipe'],
    detached: true,
  });
  await once(child, 'spawn');
  const name = options.name ?? program;
  let cutOff: Message | undefined;
  const cut = (reason: Message): void => {
    if (!cutOff) killSession(Number(child.pid));
    cutOff ??= reason;
  };
  let size = 0;
  const [stdout = [], stderr = []] = [child.stdout, child.stderr].map((stream) => {
    const chunks: Buffer[] = [];
    stream.on('data', (chunk: Buffer) => {
      size += chunk.length;
      if (size <= options.maxOutputBytes) chunks.push(chunk);
      else cut(msg('failure.printedTooMuch', { program: name, count: options.maxOutputBytes / 2 ** 20 }));
    });
    return chunks;
  });
  const timer = setTimeout(
    () => cut(msg('failure.timedOut', { program: name, count: options.timeoutMs / 1000 })),
    options.timeoutMs,
  );
  const closed = once(child, 'close');
  const [code, killedBy] = (await once(child, 'exit')) as [number | null, string | null];
  clearTimeout(timer);
  if (killedBy) cutOff ??= msg('failure.killed', { program: name, signal: killedBy });
  if (!options.keepChildren) killSession(Number(child.pid));
  await Promise.race([closed, delay(DRAIN_MS, undefined, { ref: false })]);
  child.stdout.destroy();
  child.stderr.destroy();
  return {
    exitCode: code ?? 1,
    cutOff,
    stdout: Buffer.concat(stdout).toString(),
    stderr: Buffer.concat(stderr).toString(),
  };
}
