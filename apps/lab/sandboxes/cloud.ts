/** The emulator's control channel, which the learner cannot reach. */
import { uniqBy } from 'es-toolkit';
import { z } from 'zod';
import { type CloudCall, cloudCallKey, type CloudReply } from '../../core/evidence/documents';
import { msg } from '../../core/messages/message';
import { Failure } from '../../core/problem';
import { type NotedCalls, notedCalls } from '../../core/workbench/calls';
import { callCloud, type CloudOperation } from './cloud-line';
import type { ExecOptions, Sandbox } from './driver';
import { complaintIn } from './exec';
import { snapshotBytesOf } from './guest';
import { replyIn } from './reply';

const UNLOADABLE = 3;
/** The gateway keeps a trail to about half of this. */
const MAX_TRAIL_BYTES = 4 * 2 ** 20;

/** The learner's cloud, or the copy of it that serves the checker. */
export type CloudSide = 'real' | 'fork';

const statusSchema = z.object({
  instance: z.string().max(100),
  writes: z.number(),
  /** The trail's latest. A sandbox of the previous release has no trail. */
  seq: z.number().optional(),
});
export type CloudStatus = z.infer<typeof statusSchema>;

const repliesSchema = z.array(
  z.union([
    z.object({ invalid: z.string() }),
    z.object({ error: z.object({ code: z.string(), message: z.string() }) }),
    z.object({ output: z.json() }),
  ]),
);

export class UnloadableCloud extends Failure {}

export async function answerTo(
  sandbox: Sandbox,
  operation: CloudOperation,
  options: ExecOptions,
): Promise<Buffer> {
  const { exitCode, stdout, stderr } = await callCloud(sandbox, operation, options);
  if (exitCode === 0) return stdout;
  throw new Error(complaintIn(stderr) || `The cloud's ${operation} ended with status ${exitCode}.`);
}

/** Waits for the emulator, if it is still starting. */
export async function cloudStatus(sandbox: Sandbox): Promise<CloudStatus> {
  return replyIn(statusSchema, await answerTo(sandbox, 'status', { timeoutMs: 90_000 }));
}

/** Does ahead of time the slow part of most loads. */
export async function warmCloud(sandbox: Sandbox): Promise<void> {
  await answerTo(sandbox, 'warm', { timeoutMs: 120_000 });
}

/** Starts these services, so that no fork has to. A name that the emulator lacks is passed over. */
export async function prepareCloud(sandbox: Sandbox, services: string[]): Promise<void> {
  await answerTo(sandbox, 'prepare', { stdin: services.join(' ') });
}

export function saveCloud(sandbox: Sandbox): Promise<Uint8Array> {
  return answerTo(sandbox, 'save', { maxOutputBytes: 2 * snapshotBytesOf(sandbox) });
}

/** Replaces the objects, the trail and the watched calls, and discards any fork. No snapshot leaves none of them. */
export async function loadCloud(sandbox: Sandbox, saved?: Uint8Array): Promise<CloudStatus> {
  const { exitCode, stdout, stderr } = await callCloud(sandbox, saved ? 'load' : 'reset', {
    stdin: saved,
    timeoutMs: 120_000,
  });
  if (exitCode === 0) return replyIn(statusSchema, stdout);
  throw new (exitCode === UNLOADABLE ? UnloadableCloud : Failure)(
    msg('failure.cloudLoad', { output: complaintIn(stderr, 500) }),
  );
}

/** Discards any fork. The new one serves the checker until `unforkCloud`, and is not replaced if it dies. */
export async function forkCloud(sandbox: Sandbox, contents: 'copy' | 'empty'): Promise<CloudStatus> {
  const operation = contents === 'copy' ? 'fork' : 'fork-empty';
  return replyIn(statusSchema, await answerTo(sandbox, operation, { timeoutMs: 90_000 }));
}

/** From here on, the checker gets copies of the real cloud on demand. */
export async function unforkCloud(sandbox: Sandbox): Promise<void> {
  await answerTo(sandbox, 'unfork', {});
}

export function requestFor({ call, input = {}, region }: CloudCall): object {
  const [service, ...words] = call.split(' ');
  return { service, operation: words.join(' '), input, region };
}

/** Replaces the calls whose answers the trail notes after each write. A fork keeps the list that it was made with. */
export async function watchCloud(sandbox: Sandbox, calls: CloudCall[]): Promise<void> {
  const stdin = JSON.stringify(calls.map((call) => ({ key: cloudCallKey(call), ...requestFor(call) })));
  await answerTo(sandbox, 'watch', { stdin });
}

/** Makes a lesson's users, roles and keys. Gives IAM's objection, if it has one. */
export async function declareToCloud(sandbox: Sandbox, declaration: object): Promise<string | undefined> {
  const { exitCode, stderr } = await callCloud(sandbox, 'declare', { stdin: JSON.stringify(declaration) });
  return exitCode === 0 ? undefined : complaintIn(stderr, 1000);
}

/** Requests that show this pass are privileged, until another replaces it. An empty one admits nobody. */
export async function admitToCloud(sandbox: Sandbox, pass: string): Promise<void> {
  await answerTo(sandbox, 'admit', { stdin: pass });
}

/** A `Trail` as JSON text. It comes from the sandbox, so it is not to be trusted. */
export async function readTrail(sandbox: Sandbox, from: CloudSide = 'real'): Promise<string> {
  const operation = from === 'real' ? 'trail' : 'fork-trail';
  return String(await answerTo(sandbox, operation, { maxOutputBytes: MAX_TRAIL_BYTES }));
}

/** All that the workspace has asked, outside setups. */
export async function readCalls(sandbox: Sandbox): Promise<NotedCalls> {
  return replyIn(notedCalls, await answerTo(sandbox, 'calls', { maxOutputBytes: MAX_TRAIL_BYTES }));
}

/** A read is no write, so the status does not tell of it. */
export async function hasUnsavedCalls(sandbox: Sandbox): Promise<boolean> {
  const schema = z.object({ unsavedCalls: z.boolean().default(false) });
  return replyIn(schema, await answerTo(sandbox, 'status', {})).unsavedCalls;
}

export async function readCloud(
  sandbox: Sandbox,
  wanted: CloudCall[],
  from: CloudSide = 'real',
): Promise<Record<string, CloudReply>> {
  const calls = uniqBy(wanted, cloudCallKey);
  if (calls.length === 0) return {};
  const stdin = JSON.stringify(calls.map(requestFor));
  const operation = from === 'real' ? 'read' : 'fork-read';
  const output = await answerTo(sandbox, operation, { stdin, maxOutputBytes: 8 * 2 ** 20 });
  const replies = replyIn(repliesSchema, output);
  return Object.fromEntries(
    calls.map((call, index) => {
      const reply = replies[index] ?? { invalid: 'it gave no answer' };
      if ('invalid' in reply)
        throw new Error(`The cloud could not be asked for ${call.call}: ${reply.invalid.slice(0, 500)}`);
      return [cloudCallKey(call), reply];
    }),
  );
}
