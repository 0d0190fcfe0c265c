import { fenceTarget } from '../../core/lesson/markdown';
import { Problem } from '../../core/problem';
import type { Attempt } from './attempt';
import { makeEdit } from './edits';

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
  attempt: Attempt,
  { path, content, replace }: ProjectFile,
): Promise<void> {
  const target = fenceTarget(path);
  if (!target)
    throw new Problem(
      `"${path}" is not a file in the home folder. Give a path such as main.tf.`,
      'bad-request',
    );
  const command = ['sh', '-c', SCRIPT, 'sh', target, String(replace)];
  await makeEdit(attempt, { job: 'save', path: target, text: content }, async (sandbox) => {
    const { exitCode, stderr } = await sandbox.exec('workspace', command, { stdin: content });
    if (exitCode === 0) return;
    if (exitCode === DIFFERS)
      throw new Problem(`${path} exists and differs. Send "replace": true to replace it.`, 'file-differs');
    const cause =
      exitCode === NOT_A_FILE ? 'something that is not a file has that name' : stderr.trim().slice(-500);
    throw new Problem(`${path} was not written: ${cause}.`, 'conflict');
  });
}
