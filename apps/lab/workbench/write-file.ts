import { fenceTarget } from '../../core/lesson/markdown';
import { msg } from '../../core/messages/message';
import { Problem } from '../../core/problem';
import { makeEdit } from '../running/edits';
import type { Running } from '../running/running';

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
