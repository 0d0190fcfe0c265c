/** Calls to the guest program. What it answers comes from a sandbox, so it is bounded and validated. */
import {
  type CaptureHeader,
  captureSchema,
  type CopyKind,
  inspectReplySchema,
  type InspectRequest,
  type JudgeReply,
  judgeReplySchema,
  type JudgeRequest,
  MAX_WORLD_LENGTH,
  type ScriptReply,
  scriptReplySchema,
  type ScriptRequest,
  splitAtHeader,
} from '../../core/guest-messages';
import { MAX_FILES_BYTES, UNTAR } from '../../core/guest-values';
import { english } from '../../core/messages/catalogs';
import { GUEST } from '../../core/sandbox-paths';
import type { Inspection } from '../../core/workbench/comparison';
import type { ExecOptions, Role, Sandbox } from './driver';
import { outputOf } from './exec';
import { replyIn } from './reply';

export interface Capture extends CaptureHeader {
  files: Uint8Array;
}

export interface Copy {
  kind: CopyKind;
  files: Uint8Array;
}

/** Each run of Terraform or of a script has a shorter limit of its own. */
const JUDGING = { timeoutMs: 600_000, maxOutputBytes: 2 ** 20 + MAX_WORLD_LENGTH };
const INSPECTING = { timeoutMs: 300_000, maxOutputBytes: 4 * 2 ** 20 };
/** For the names and headers of 10,000 files, beside their content. */
const TAR_OVERHEAD_BYTES = 24 * 2 ** 20;

export function snapshotBytesOf(sandbox: Sandbox): number {
  return sandbox.snapshotBytes ?? MAX_FILES_BYTES;
}

export async function capture(
  sandbox: Sandbox,
  { bytes = snapshotBytesOf(sandbox), timeoutMs }: { bytes?: number; timeoutMs?: number } = {},
): Promise<Capture> {
  const options = { timeoutMs, maxOutputBytes: bytes + TAR_OVERHEAD_BYTES };
  const output = await outputOf(sandbox, 'workspace', [GUEST, 'capture', String(bytes)], options);
  const { header, tar } = splitAtHeader(output);
  return { ...replyIn(captureSchema, header), files: tar };
}

export async function unpack(sandbox: Sandbox, role: Role, kind: CopyKind, files: Uint8Array): Promise<void> {
  await outputOf(sandbox, role, [GUEST, 'unpack', kind], { stdin: files });
}

/** With nothing to clear away or leave out, a learner need not wait for Node to start. */
export async function fillBlank(sandbox: Sandbox, files: Uint8Array): Promise<void> {
  await outputOf(sandbox, 'workspace', ['/usr/bin/tar', ...UNTAR], { stdin: files });
}

/** `copy` first replaces the one that the checker has. */
function inChecker(
  sandbox: Sandbox,
  job: string,
  request: object,
  limits: ExecOptions,
  copy?: Copy,
): Promise<Buffer> {
  const stdin = JSON.stringify(request);
  if (!copy) return outputOf(sandbox, 'checker', [GUEST, job], { ...limits, stdin });
  // In one process, which spares an exec and a start of Node.
  return outputOf(sandbox, 'checker', [GUEST, 'unpack', copy.kind, String(copy.files.length), job], {
    ...limits,
    stdin: Buffer.concat([copy.files, Buffer.from(stdin)]),
  });
}

export async function askChecker(sandbox: Sandbox, request: JudgeRequest, copy?: Copy): Promise<JudgeReply> {
  return replyIn(judgeReplySchema, await inChecker(sandbox, 'judge', request, JUDGING, copy));
}

export async function inspect(sandbox: Sandbox, request: InspectRequest, copy?: Copy): Promise<Inspection> {
  return replyIn(inspectReplySchema, await inChecker(sandbox, 'judge', request, INSPECTING, copy));
}

/** A transcript is in the terminal's English, and ends with why the script was cut off. */
function scriptReplyIn(output: Uint8Array): ScriptReply {
  const { exitCode, transcript, cutOff } = replyIn(scriptReplySchema, output);
  return { exitCode, transcript: cutOff ? `${transcript}\n${english(cutOff)}`.trim() : transcript };
}

export async function runScriptInChecker(
  sandbox: Sandbox,
  request: ScriptRequest,
  copy?: Copy,
): Promise<ScriptReply> {
  const limits = { timeoutMs: request.timeoutMs + 60_000 };
  return scriptReplyIn(await inChecker(sandbox, 'script', request, limits, copy));
}

export async function runScript(sandbox: Sandbox, request: ScriptRequest): Promise<ScriptReply> {
  const options = { stdin: JSON.stringify(request), timeoutMs: request.timeoutMs + 30_000 };
  return scriptReplyIn(await outputOf(sandbox, 'workspace', [GUEST, 'script'], options));
}

export async function removeLeftovers(sandbox: Sandbox, role: Role): Promise<void> {
  await outputOf(sandbox, role, [GUEST, 'leftovers']);
}

export async function stopTerraform(sandbox: Sandbox): Promise<void> {
  await outputOf(sandbox, 'workspace', [GUEST, 'stop-terraform']);
}
