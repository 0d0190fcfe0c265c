/** A lasting connection to a cloud's control channel. An exec costs far more than most calls to it do. */
import { CLOUD } from '../../core/sandbox-paths';
import type { Channel, ExecOptions, ExecResult, Sandbox } from './driver';
import { withDefaults } from './exec';

export type CloudOperation =
  | 'status'
  | 'warm'
  | 'prepare'
  | 'save'
  | 'load'
  | 'reset'
  | 'read'
  | 'watch'
  | 'admit'
  | 'declare'
  | 'trail'
  | 'calls'
  | 'faults'
  | 'question'
  | 'settle'
  | 'begin-trial'
  | 'end-trial'
  | 'fork'
  | 'fork-empty'
  | 'fork-read'
  | 'fork-trail'
  | 'unfork';

const HEADER = /^(\d{1,3}) (\d{1,12})\n/;
const MAX_HEADER_BYTES = 17;

/** By sandbox, while it is open and no call is using it. */
const idle = new Map<string, Channel>();

async function dial(sandbox: Sandbox): Promise<Channel> {
  const line = await sandbox.open('cloud', [CLOUD, 'relay'], { background: true });
  line.stderr.resume();
  line.stdout.resume().on('end', () => idle.get(sandbox.id) === line && idle.delete(sandbox.id));
  return line;
}

/** Nothing, if the line broke before the whole reply had come. */
function exchange(
  line: Channel,
  operation: CloudOperation,
  options: ExecOptions,
): Promise<ExecResult | undefined> {
  const { stdin, timeoutMs, maxOutputBytes } = withDefaults(options);
  return new Promise((resolve, reject) => {
    const chunks: Buffer[] = [];
    let size = 0;
    let header: RegExpExecArray | null = null;
    const finish = (result?: ExecResult): void => {
      clearTimeout(timer);
      line.stdout.off('data', receive).off('end', finish);
      if (!result) line.close();
      resolve(result);
    };
    const giveUp = (reason: string): void => {
      reject(new Error(`In the sandbox, ${CLOUD} ${operation} ${reason}.`));
      finish();
    };
    const receive = (chunk: Buffer): void => {
      chunks.push(chunk);
      size += chunk.length;
      header ??= HEADER.exec(Buffer.concat(chunks).toString('latin1', 0, MAX_HEADER_BYTES));
      if (!header) return size < MAX_HEADER_BYTES ? undefined : finish();
      const [exitCode, length] = [Number(header[1]), Number(header[2])];
      if (length > maxOutputBytes) return giveUp(`printed more than ${maxOutputBytes} bytes`);
      if (size < header[0].length + length) return;
      const payload = Buffer.concat(chunks).subarray(header[0].length);
      if (payload.length > length) finish();
      else if (exitCode === 0) finish({ exitCode, stdout: payload, stderr: '' });
      else finish({ exitCode, stdout: Buffer.alloc(0), stderr: String(payload) });
    };
    const timer = setTimeout(() => giveUp(`did not finish within ${timeoutMs / 1000} s`), timeoutMs);
    line.stdout.on('data', receive).on('end', finish);
    const body = Buffer.from(stdin);
    line.stdin.write(Buffer.concat([Buffer.from(`${operation} ${body.length}\n`), body]));
  });
}

/** Gives what `cloud OPERATION` would. Calls at the same time each get a line, of which one is kept. */
export async function callCloud(
  sandbox: Sandbox,
  operation: CloudOperation,
  options: ExecOptions = {},
): Promise<ExecResult> {
  const kept = idle.get(sandbox.id);
  idle.delete(sandbox.id);
  const line = kept ?? (await dial(sandbox));
  const result = await exchange(line, operation, options);
  // Every operation can be repeated. A line may only have gone stale, and otherwise an exec says what is wrong.
  if (!result) return sandbox.exec('cloud', [CLOUD, operation], options);
  if (idle.has(sandbox.id) || line.stdout.readableEnded) line.close();
  else idle.set(sandbox.id, line);
  return result;
}
