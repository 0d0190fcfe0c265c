import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { openDatabase } from './database';
import { noteDatabaseServed } from './tenancy';

test('a server does not go back to the embedded database when DATABASE_URL is forgotten', async () => {
  const dataDir = await mkdtemp(join(tmpdir(), 'tfgarden-tenancy-'));
  onTestFinished(() => rm(dataDir, { recursive: true }));
  await noteDatabaseServed(dataDir, 'postgresql://db/garden');
  const opening = openDatabase({ dataDir, installation: 'one', onProgress: () => undefined });
  await expect(opening.then(({ close }) => close())).rejects.toThrow('DATABASE_URL is not set');
});
