import { build } from 'esbuild';
import { expect, test } from 'vitest';

test('the guest carries no catalog, since its start is on the way to every verdict', async () => {
  const { metafile } = await build({
    entryPoints: [`${import.meta.dirname}/main.ts`],
    bundle: true,
    format: 'esm',
    packages: 'external',
    platform: 'node',
    metafile: true,
    write: false,
  });
  expect(Object.keys(metafile.inputs).filter((path) => path.includes('messages/languages/'))).toEqual([]);
});
