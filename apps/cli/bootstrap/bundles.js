import { existsSync, mkdirSync, readFileSync, readdirSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { root } from './checkout.js';

/** @typedef {Record<string, string | Uint8Array>} Files */

const REQUIRE_FOR_COMMONJS =
  "import { createRequire as createBundleRequire } from 'node:module'; " +
  'const require = createBundleRequire(import.meta.url);';

/**
 * These are copied in, since the grammar's package would compile native code on install.
 * @type {import('esbuild').Plugin}
 */
const COPY_WASM = {
  name: 'wasm',
  setup: (build) =>
    build.onResolve({ filter: /\.wasm$/ }, ({ path }) => ({ path: join(root, 'node_modules', path) })),
};

/**
 * The contents of a bundle's files by name, or nothing once esbuild has printed the errors.
 * @param {import('esbuild').BuildOptions} options
 * @returns {Promise<Files | undefined>}
 */
async function compile(options) {
  const esbuild = await import('esbuild');
  const result = await esbuild
    .build({
      outdir: join(root, 'dist'),
      // Paths inside the output are then the same wherever the checkout is.
      absWorkingDir: root,
      preserveSymlinks: true,
      bundle: true,
      splitting: true,
      format: 'esm',
      platform: 'node',
      target: 'node20',
      loader: { '.wasm': 'file' },
      ...options,
      write: false,
    })
    .catch(() => undefined);
  await esbuild.stop();
  return result && Object.fromEntries(result.outputFiles.map((file) => [basename(file.path), file.contents]));
}

/**
 * Makes the files directly in `folder` the bundle's and no others. Each appears whole, since a
 * running command may be loading it.
 * @param {string} folder
 * @param {import('esbuild').BuildOptions} options
 * @param {Files} [extraFiles]
 * @returns {Promise<boolean>}
 */
async function bundle(folder, options, extraFiles = {}) {
  const outdir = join(root, folder);
  const compiled = await compile({ ...options, outdir });
  if (!compiled) return false;

  const files = { ...extraFiles, ...compiled };
  if (!existsSync(outdir)) mkdirSync(outdir, { recursive: true });
  for (const [name, contents] of Object.entries(files)) {
    writeFileSync(join(outdir, `${name}.new`), contents);
    renameSync(join(outdir, `${name}.new`), join(outdir, name));
  }
  for (const entry of readdirSync(outdir, { withFileTypes: true })) {
    if (entry.isFile() && !(entry.name in files)) rmSync(join(outdir, entry.name));
  }
  return true;
}

/**
 * Of a program that runs on this machine, and so finds its packages in node_modules.
 * @param {string} folder
 * @param {string[]} entryPoints
 * @returns {Promise<boolean>}
 */
export function bundleProgram(folder, entryPoints) {
  return bundle(folder, { entryPoints, entryNames: '[name]', packages: 'external', plugins: [COPY_WASM] });
}

/** @returns {Promise<boolean>} */
export async function bundleGuest() {
  const options = { external: ['node-pty'], banner: { js: REQUIRE_FOR_COMMONJS } };
  // It shares no file with the rest, since the image copies and runs it first.
  const baker = await compile({
    ...options,
    entryPoints: ['apps/guest/provider-cache/bake-schemas.ts'],
    splitting: false,
    outExtension: { '.js': '.mjs' },
  });
  if (!baker) return false;
  return bundle(
    'dist/guest',
    { ...options, entryPoints: ['apps/guest/main.ts'] },
    {
      ...baker,
      'package.json': '{ "type": "module" }\n',
      'prompt-marks.bash': readFileSync(join(root, 'apps/guest/keeper/prompt-marks.bash'), 'utf8'),
    },
  );
}
