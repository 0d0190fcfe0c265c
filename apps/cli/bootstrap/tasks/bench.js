import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { bundleProgram } from '../bundles.js';
import { root, SetupError } from '../checkout.js';
import { ALL_STAGES, setUp } from '../stages.js';

/**
 * Bundles the benchmark, and runs it in this process.
 * @param {string[]} args
 * @returns {Promise<void>}
 */
export async function main(args) {
  await setUp(['dependencies']);
  // Not in dist, which is published.
  const folder = '.setup/bench';
  if (!(await bundleProgram(folder, ['tests/bench/main.ts'])))
    throw new SetupError('Building the benchmark failed. Mend the error above and try again.');
  const bench = await import(pathToFileURL(join(root, folder, 'main.js')).href);
  await bench.main(args, () => setUp(ALL_STAGES));
}
