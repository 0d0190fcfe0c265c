/** The editor's calls into a sandbox. What comes back is bounded and validated. */
import { z } from 'zod';
import { fileHash } from '../../core/api/fields';
import { fenceTarget } from '../../core/lesson/markdown';
import { msg } from '../../core/messages/message';
import { Problem } from '../../core/problem';
import { GUEST } from '../../core/sandbox-paths';
import {
  type FileRequest,
  type Formatted,
  MAX_ENTRIES_PER_ROOT,
  MAX_FILE_BYTES,
  MAX_FILE_MESSAGE_BYTES,
  MAX_PATH_LENGTH,
  REFUSALS,
  Refused,
  TREE_ROOTS,
} from '../../core/workbench/files';
import { makeEdit } from '../running/edits';
import type { Running } from '../running/running';
import type { Sandbox } from '../sandboxes/driver';
import { outputOf } from '../sandboxes/exec';
import { replyIn } from '../sandboxes/reply';

const LIMITS = { timeoutMs: 30_000, maxOutputBytes: MAX_FILE_MESSAGE_BYTES };
const MAX_COMPLAINT_LENGTH = 300;

const entry = z.object({
  path: z.string().max(MAX_PATH_LENGTH),
  kind: z.enum(['folder', 'file', 'link', 'other']),
});
const refusal = z.object({ refused: z.enum(REFUSALS) });

const REPLIES = {
  tree: z.object({ entries: z.array(entry).max(TREE_ROOTS.length * MAX_ENTRIES_PER_ROOT), cut: z.boolean() }),
  read: z.discriminatedUnion('kind', [
    z.object({ kind: z.literal('text'), text: z.string().max(MAX_FILE_BYTES), hash: fileHash }),
    z.object({ kind: z.literal('picture'), hash: fileHash }),
    z.object({ kind: z.enum(['binary', 'not-utf8', 'large']) }),
  ]),
  picture: z.object({ base64: z.string().max(2 * MAX_FILE_BYTES) }),
  save: z.object({ hash: fileHash }),
  rename: z.object({}),
  delete: z.object({}),
};

export type FileReply<Request extends FileRequest> = z.infer<(typeof REPLIES)[Request['job']]>;

export async function askFiles<Request extends FileRequest>(
  sandbox: Sandbox,
  request: Request,
): Promise<FileReply<Request>> {
  const output = await outputOf(sandbox, 'workspace', [GUEST, 'edit'], {
    ...LIMITS,
    stdin: JSON.stringify(request),
  });
  const reply = replyIn<object>(z.union([refusal, REPLIES[request.job]]), output);
  const refused = refusal.safeParse(reply).data?.refused;
  if (refused) throw new Refused(refused);
  return reply as FileReply<Request>;
}

/** Runs the program itself, since the launcher on the PATH would log this as a command of the learner's. */
export async function formatHcl(
  sandbox: Sandbox,
  engine: 'terraform' | 'opentofu',
  text: string,
): Promise<Formatted> {
  const program = `/opt/tfgarden/libexec/${engine === 'opentofu' ? 'tofu' : 'terraform'}`;
  const { exitCode, stdout, stderr } = await sandbox.exec('workspace', [program, 'fmt', '-no-color', '-'], {
    ...LIMITS,
    stdin: text,
  });
  if (exitCode === 0) return { text: String(stdout) };
  const complaint = /^Error: (.*)/m.exec(stderr)?.[1] ?? (stderr.trim() || `exit status ${exitCode}`);
  const line = /on <stdin> line (\d{1,7})/.exec(stderr)?.[1];
  return { complaint: complaint.slice(0, MAX_COMPLAINT_LENGTH), line: line ? Number(line) : undefined };
}

const DIFFERS = 3;
const NOT_A_FILE = 4;

/** The path is an argument and the content is the input, so the shell reads neither as code. */
const SCRIPT = `
trap 'cat > /dev/null' EXIT
if [ -e "$1" ]; then
  [ -f "$1" ] || exit ${NOT_A_FILE}
  if [ "$2" = false ]; then cmp -s - "$1" && exit; exit ${DIFFERS}; fi
fi
mkdir -p "\${1%/*}" && cat > "$1"`;

interface ProjectFile {
  /** As a code block's `file=` gives it. */
  path: string;
  content: string;
  replace: boolean;
}

/** Writes as the learner, beside their shell. */
export async function writeProjectFile(
  running: Running,
  { path, content, replace }: ProjectFile,
): Promise<void> {
  const target = fenceTarget(path);
  if (!target) throw new Problem(msg('file.notInHome', { path }), 'bad-request');
  const command = ['sh', '-c', SCRIPT, 'sh', target, String(replace)];
  await makeEdit(running, { job: 'save', path: target, text: content }, async () => {
    const { exitCode, stderr } = await running.sandbox.exec('workspace', command, { stdin: content });
    if (exitCode === 0) return;
    if (exitCode === DIFFERS) throw new Problem(msg('file.differs', { path }), 'file-differs');
    if (exitCode === NOT_A_FILE) throw new Problem(msg('file.notWrittenOver', { path }), 'conflict');
    throw new Problem(msg('file.notWritten', { path, cause: stderr.trim().slice(-500) }), 'conflict');
  });
}
