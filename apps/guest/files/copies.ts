/** What each kind of copy of the learner's files leaves out. */
import type { CopyKind } from '../../core/guest-messages';
import { HOME } from '../../core/sandbox-paths';
import { contentOf, Digest, type Entry, NOISE, walk } from './walk';

/** In `.terraform`, only the recorded backend and the selected workspace are the learner's to decide. */
function isInstalled({ path, stats }: Entry): boolean {
  if (path.endsWith('/.terraform')) return !stats.isDirectory();
  return /\/\.terraform\/(?!(terraform\.tfstate|environment)$)/.test(path);
}

/** These would change what the tools in an author's script do. So would `~/.aws/cli` and `~/.local`, which are noise. */
const TOOL_HOOKS = ['.jq', '.curlrc'].map((name) => `${HOME}/${name}`);

function isStateOrPlan(entry: Entry): boolean {
  if (/\/\.terraform(\/|$)|\.tfstate(\.[^/]*)?(\/|$)/.test(entry.path)) return true;
  if (!entry.stats.isFile()) return false;
  const start = contentOf(entry).toString('latin1', 0, 200);
  const isPlan = start.startsWith('PK') && start.startsWith('tfplan', 30);
  return isPlan || /^\{\s*"version": ?4,\s*"terraform_version"/.test(start);
}

export function isLeftOut(kind: CopyKind, entry: Entry): boolean {
  if (kind === 'whole') return false;
  // A change to noise starts no round, so no verdict may rest on it.
  if (NOISE.test(entry.path) || TOOL_HOOKS.includes(entry.path)) return true;
  return kind === 'checked' ? isInstalled(entry) : isStateOrPlan(entry);
}

export function codeDigest(): string {
  const digest = new Digest();
  walk((entry) => {
    if (!isLeftOut('code', entry)) digest.add(entry, contentOf(entry));
  });
  return digest.hex();
}
