import type { Readable } from 'node:stream';
import { stripVTControlCharacters } from 'node:util';
import { attempt } from 'es-toolkit';
import { z } from 'zod';
import { type Message, msg, type Text } from '../../core/messages/message';
import { textSchema } from '../../core/messages/schema';
import { Failure } from '../../core/problem';
import type { Channel, ExecOptions, ExecResult, Role, Sandbox } from './driver';
import { replyIn } from './reply';

const EXEC_LIMITS = { timeoutMs: 60_000, maxOutputBytes: 2 ** 20 };

export function withDefaults(options: ExecOptions): Required<ExecOptions> {
  const {
    stdin = '',
    timeoutMs = EXEC_LIMITS.timeoutMs,
    maxOutputBytes = EXEC_LIMITS.maxOutputBytes,
  } = options;
  return { stdin, timeoutMs, maxOutputBytes };
}

/** Each piece of output costs memory beyond its bytes, and a program may print one byte at a time. */
const PIECES_PER_BLOCK = 1024;

/** With nothing that a terminal or a database would act on. */
function harmless(text: string): string {
  return stripVTControlCharacters(text).replaceAll(/[^\P{Cc}\n\t]|\p{Cs}/gu, '');
}

/** The end of what a program complained of. */
export function complaintIn(stderr: string, most = 1000): string {
  return harmless(stderr.trim().slice(-most));
}

const thrownSchema = z.object({ text: textSchema(8000, harmless) });

/** The message that the guest program ended with, if it did. */
function thrownIn(stderr: string): Text | undefined {
  const last = stderr.trim().split('\n').at(-1) ?? '';
  return attempt(() => replyIn(thrownSchema, Buffer.from(last)))[1]?.text;
}

/** Runs a command to its end over any driver's channel, bounded in time and output. */
export async function execOver(
  open: (command: string[]) => Promise<Channel>,
  command: string[],
  options: ExecOptions = {},
): Promise<ExecResult> {
  const { stdin, timeoutMs, maxOutputBytes } = withDefaults(options);
  const program = command.slice(0, 2).join(' ');
  // The engine cannot kill an exec, so the limit is enforced inside too.
  const channel = await open(['timeout', '--signal=KILL', String(timeoutMs / 1000 + 1), ...command]);
  let failure: Message | undefined;
  const giveUp = (reason: Message): void => {
    failure ??= reason;
    channel.close();
  };
  const timer = setTimeout(
    () => giveUp(msg('failure.execTimedOut', { program, count: timeoutMs / 1000 })),
    timeoutMs,
  );
  let size = 0;
  const collect = async (stream: Readable): Promise<Buffer> => {
    const blocks: Buffer[] = [];
    const chunks: Buffer[] = [];
    for await (const chunk of stream as AsyncIterable<Buffer>) {
      size += chunk.length;
      if (size > maxOutputBytes) giveUp(msg('failure.execTooMuch', { program, count: maxOutputBytes }));
      else if (chunks.push(chunk) === PIECES_PER_BLOCK) blocks.push(Buffer.concat(chunks.splice(0)));
    }
    return Buffer.concat([...blocks, ...chunks]);
  };
  channel.stdin.end(stdin);
  const [stdout, stderr] = await Promise.all([collect(channel.stdout), collect(channel.stderr)]);
  clearTimeout(timer);
  if (failure) throw new Failure(failure);
  return { exitCode: await channel.exitCode(), stdout, stderr: stderr.toString() };
}

/** The standard output of a command that must succeed. */
export async function outputOf(
  sandbox: Sandbox,
  role: Role,
  command: string[],
  options?: ExecOptions,
): Promise<Buffer> {
  const { exitCode, stdout, stderr } = await sandbox.exec(role, command, options);
  if (exitCode === 0) return stdout;
  throw new Failure(
    thrownIn(stderr) ||
      complaintIn(stderr) ||
      `In the ${role} container, ${command.slice(0, 2).join(' ')} ended with status ${exitCode}.`,
  );
}
