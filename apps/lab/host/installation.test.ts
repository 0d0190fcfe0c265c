import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { openInstallation } from './installation';

const scratch = mkdtempSync(join(tmpdir(), 'tfgarden-installation-'));
afterAll(() => rmSync(scratch, { recursive: true }));

test('everyone who opens a new data folder at once gets the same id, and another folder gets another', async () => {
  const opened = await Promise.all(
    Array.from({ length: 20 }, () => openInstallation(join(scratch, 'a', 'b'))),
  );
  const ids = [...new Set(opened.map(({ id }) => id))];
  expect(ids).toEqual([expect.stringMatching(/^[a-z0-9]{10}$/)]);
  expect((await openInstallation(join(scratch, 'c'))).id).not.toBe(ids[0]);
});

test('a file in place of the folder, and a damaged id, are explained', async () => {
  writeFileSync(join(scratch, 'installation-id'), 'Not An Id');
  await expect(openInstallation(join(scratch, 'installation-id'))).rejects.toThrow(
    'Choose a folder with --data',
  );
  await expect(openInstallation(scratch)).rejects.toThrow('Delete it for a new one');
});
