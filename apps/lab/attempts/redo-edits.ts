import type { Edit } from '../../core/workbench/files';
import type { Sandbox } from '../sandboxes/driver';

/**
 * What the shell did between the edits is lost, so their files may be missing, or others in their way.
 * Paths are arguments and a text is the input, so the shell reads neither as code.
 */
const SCRIPTS: Record<Edit['job'], string> = {
  save: `
trap 'cat > /dev/null' EXIT
if [ -e "$1" ] || [ -L "$1" ]; then
  [ -f "$1" ] && [ -w "$1" ] || mv -T --backup=numbered "$1" "$1~"
fi
mkdir -p "\${1%/*}" && cat > "$1"`,
  rename: `[ -e "$1" ] || [ -L "$1" ] || exit 0; mkdir -p "\${2%/*}" && mv -T --backup=numbered "$1" "$2"`,
  delete: 'rm -rf "$1"',
};

/** Makes them again, on the files of the snapshot that they followed. False if any could not be made. */
export async function redoEdits(sandbox: Sandbox, edits: Edit[]): Promise<boolean> {
  let whole = true;
  for (const edit of edits) {
    const paths = edit.job === 'rename' ? [edit.path, edit.to] : [edit.path];
    const { exitCode } = await sandbox.exec('workspace', ['sh', '-c', SCRIPTS[edit.job], 'sh', ...paths], {
      stdin: edit.job === 'save' ? edit.text : '',
    });
    whole &&= exitCode === 0;
  }
  return whole;
}
