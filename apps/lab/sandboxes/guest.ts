/** Calls to the guest program. What it answers comes from a sandbox, so it is bounded and validated. */
import {
  type CaptureHeader,
  captureSchema,
  type CopyKind,
  type JudgeReply,
  judgeReplySchema,
  type JudgeRequest,
  MAX_FILES_BYTES,
  type ScriptReply,
  scriptReplySchema,
  type ScriptRequest,
  splitMessage,
} from '../../core/guest-messages';
import { UNTAR } from '../../core/guest-values';
import { GUEST } from '../../core/sandbox-paths';
import type { Role, Sandbox } from './driver';
import { outputOf } from './exec';

export interface Capture extends CaptureHeader {
  files: Uint8Array;
}

/** Each run of Terraform or of a script has a shorter limit of its own. */
const JUDGE_TIMEOUT_MS = 600_000;

export async function capture(sandbox: Sandbox): Promise<Capture> {
  // Twice the files' size leaves room for the tar's own headers.
  const output = await outputOf(sandbox, 'workspace', [GUEST, 'capture'], {
    maxOutputBytes: 2 * MAX_FILES_BYTES,
  });
  const { header, tar } = splitMessage(output);
  return { ...captureSchema.parse(header), files: tar };
}

export async function unpack(sandbox: Sandbox, role: Role, kind: CopyKind, files: Uint8Array): Promise<void> {
  await outputOf(sandbox, role, [GUEST, 'unpack', kind], { stdin: files });
}

/** With nothing to clear away or leave out, a learner need not wait for Node to start. */
export async function fillBlank(sandbox: Sandbox, kind: CopyKind, files: Uint8Array): Promise<void> {
  if (kind !== 'whole') return unpack(sandbox, 'workspace', kind, files);
  await outputOf(sandbox, 'workspace', ['/usr/bin/tar', ...UNTAR], { stdin: files });
}

export async function askChecker(sandbox: Sandbox, request: JudgeRequest): Promise<JudgeReply> {
  const options = { stdin: JSON.stringify(request), timeoutMs: JUDGE_TIMEOUT_MS };
  return judgeReplySchema.parse(
    JSON.parse(String(await outputOf(sandbox, 'checker', [GUEST, 'judge'], options))),
  );
}

export async function runScript(sandbox: Sandbox, request: ScriptRequest): Promise<ScriptReply> {
  const options = { stdin: JSON.stringify(request), timeoutMs: request.timeoutMs + 30_000 };
  return scriptReplySchema.parse(
    JSON.parse(String(await outputOf(sandbox, 'workspace', [GUEST, 'script'], options))),
  );
}

export async function stopTerraform(sandbox: Sandbox): Promise<void> {
  await outputOf(sandbox, 'workspace', [GUEST, 'stop-terraform']);
}
