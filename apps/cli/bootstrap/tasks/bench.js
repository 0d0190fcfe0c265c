import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { COPY_WASM } from '../bundles.js';
import { root, SetupError } from '../checkout.js';
import { ALL_STAGES, setUp } from '../stages.js';

/**
 * Bundles the benchmark, and runs it in this process.
 * @param {string[]} args
 * @returns {Promise<void>}
 */
export async function main(args) {
  await setUp(['dependencies']);
  const esbuild = await import('esbuild');
  // Not in dist, which is published.
  const outfile = join(root, '.setup', 'bench', 'main.js');
  await esbuild
    .build({
      entryPoints: [join(root, 'tests/bench/main.ts')],
      outfile,
      bundle: true,
      packages: 'external',
      loader: { '.wasm': 'file' },
      plugins: [COPY_WASM],
      format: 'esm',
      platform: 'node',
    })
    .catch(() => {
      throw new SetupError('Building the benchmark failed. Mend the error above and try again.');
    });
  const bench = await import(pathToFileURL(outfile).href);
  await bench.main(args, () => setUp(ALL_STAGES));
}
