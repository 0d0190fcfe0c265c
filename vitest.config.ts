import { defineConfig, type Plugin, type TestProjectConfiguration } from 'vitest/config';

/** Importing a .wasm file gives its path, as in the bundles. */
const wasmPaths: Plugin = {
  name: 'wasm-paths',
  enforce: 'pre',
  load: (id) => (id.endsWith('.wasm') ? `export default ${JSON.stringify(id)};` : undefined),
};

function onContainers(
  name: string,
  folder: string,
  { exclude = [], setup = [] }: { exclude?: string[]; setup?: string[] } = {},
): TestProjectConfiguration {
  return {
    plugins: [wasmPaths],
    test: {
      name,
      server: { deps: { inline: [/\.wasm$/] } },
      include: [`${folder}/**/*.test.ts`],
      exclude,
      globalSetup: ['tests/support/global-setup.ts', ...setup],
      // Generous, since they only catch hangs: real containers on a busy machine are slow.
      testTimeout: 300_000,
      hookTimeout: 300_000,
    },
  };
}

export default defineConfig({
  test: {
    projects: [
      {
        esbuild: { jsx: 'automatic' },
        plugins: [wasmPaths],
        test: {
          name: 'unit',
          include: ['apps/**/*.test.{ts,tsx}', 'tests/{manual,simulation}/*.test.ts'],
          exclude: ['**/node_modules/**', '**/.next/**'],
          server: { deps: { inline: [/\.wasm$/] } },
          testTimeout: 60_000,
        },
      },
      onContainers('system', 'tests', {
        exclude: ['tests/{manual,simulation,slow,faults,soak,kubernetes}/**'],
      }),
      onContainers('slow', 'tests/slow'),
      onContainers('faults', 'tests/faults'),
      onContainers('soak', 'tests/soak'),
      onContainers('kubernetes', 'tests/kubernetes', { setup: ['tests/support/cluster/setup.ts'] }),
    ],
  },
});
