import { existsSync, lstatSync, mkdirSync, realpathSync, unlinkSync } from 'node:fs';
import { join } from 'node:path';
import { isClone, root } from '../checkout.js';
import { ALL_STAGES, setUp } from '../stages.js';

/**
 * For `npm install --global GIT_URL`, npm clones the project and runs an inner install that inherits
 * `--global`. That one replaces the package's folder with a link to the clone, which npm then deletes
 * (https://github.com/npm/cli/issues/8440). Putting the folder back is enough, as long as nothing is
 * unpacked into it meanwhile: `bundleDependencies` in package.json is there to make npm finish this
 * package before it starts on the dependencies.
 * @returns {void}
 */
function undoGlobalLinkToClone() {
  const { _PACOTE_NO_PREPARE_: preparingGitUrl, npm_config_global_prefix: prefix } = process.env;
  if (!preparingGitUrl || !prefix) return;
  const folder = join(prefix, 'lib', 'node_modules', 'tfgarden');
  if (!existsSync(folder) || !lstatSync(folder).isSymbolicLink() || realpathSync(folder) !== root) return;
  unlinkSync(folder);
  mkdirSync(folder);
}

/**
 * npm runs this before it packs a clone, as for `npm pack` and an install from a git URL.
 * @returns {Promise<void>}
 */
export async function main() {
  if (!isClone || process.env.TFGARDEN_SETTING_UP) return;
  undoGlobalLinkToClone();
  await setUp(ALL_STAGES);
}
