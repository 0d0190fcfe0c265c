import { existsSync, mkdirSync, readFileSync, readdirSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { root } from './checkout.js';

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
 * Makes the files directly in `folder` the bundle's and no others. Each appears whole, since a
 * running command may be loading it.
 * @param {string} folder
 * @param {import('esbuild').BuildOptions} options
 * @param {Record<string, string>} [extraFiles]
 * @returns {Promise<boolean>}
 */
async function bundle(folder, options, extraFiles = {}) {
  const esbuild = await import('esbuild');
  const outdir = join(root, folder);
  const result = await esbuild
    .build({
      ...options,
      outdir,
      // Paths inside the output are then the same wherever the checkout is.
      absWorkingDir: root,
      preserveSymlinks: true,
      bundle: true,
      splitting: true,
      format: 'esm',
      platform: 'node',
      target: 'node20',
      loader: { '.wasm': 'file' },
      write: false,
    })
    // esbuild has printed the errors.
    .catch(() => undefined);
  await esbuild.stop();
  if (!result) return false;

  /** @type {Record<string, string | Uint8Array>} */
  const files = { ...extraFiles };
  for (const { path, contents } of result.outputFiles) files[basename(path)] = contents;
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
export function bundleGuest() {
  const options = {
    entryPoints: ['apps/guest/main.ts'],
    external: ['node-pty'],
    banner: { js: REQUIRE_FOR_COMMONJS },
  };
  return bundle('dist/guest', options, {
    'package.json': '{ "type": "module" }\n',
    'prompt-marks.bash': readFileSync(join(root, 'apps/guest/keeper/prompt-marks.bash'), 'utf8'),
  });
}
