import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterEach, beforeEach, expect, test } from 'vitest';
import type { Bundle } from '../../core/lesson/bundle';
import { underEngine } from './engine';
import { digestOfProgram, ProofLedger } from './ledger';

const bundle = {
  slug: 'demo',
  lesson: { sandbox: { engine: 'terraform', image: 'own' } },
  files: [],
  scripts: { 'fix.sh': 'terraform apply' },
} as unknown as Bundle;
const report = { lesson: 'demo', proved: true, cases: [], skipped: [], neverMissed: [] };

let folder: string;
beforeEach(() => void (folder = mkdtempSync(join(tmpdir(), 'ledger-'))));
afterEach(() => rmSync(folder, { recursive: true }));

function ledger({ workspace = 'w1', own = 'o1', judge = 'j1' } = {}) {
  const driver = { images: { 'terraform-1.9': { workspace, cloud: 'c1' } }, identify: async () => own };
  return new ProofLedger(folder, driver, judge);
}

test('a proof holds only for the same files, images, judge, engine and scope', async () => {
  await ledger().record(bundle, {}, report);
  expect(await ledger().recall(bundle, {})).toEqual({ ...report, unchanged: true });
  const recalled = await Promise.all([
    ledger().recall({ ...bundle, scripts: { 'fix.sh': 'true' } }, {}),
    ledger({ workspace: 'w2' }).recall(bundle, {}),
    ledger({ own: 'o2' }).recall(bundle, {}),
    ledger({ judge: 'j2' }).recall(bundle, {}),
    ledger().recall(underEngine(bundle, 'opentofu'), {}),
    ledger().recall(bundle, { step: 'fix' }),
  ]);
  expect(recalled.filter(Boolean)).toEqual([]);
});

test.each([{ solutionsOnly: true }, { quick: true }])(
  '%o does not stand for a whole proof',
  async (scope) => {
    await ledger().record(bundle, scope, report);
    expect(await ledger().recall(bundle, {})).toBeUndefined();
  },
);

test.each([{}, { step: 'fix' }, { solutionsOnly: true }])(
  'a failure in %o cancels a proof',
  async (scope) => {
    await ledger().record(bundle, {}, report);
    await ledger().record(bundle, scope, { ...report, proved: false });
    expect(await ledger().recall(bundle, {})).toBeUndefined();
  },
);

test('a failure under the other engine does not', async () => {
  await ledger().record(bundle, {}, report);
  await ledger().forget(underEngine(bundle, 'opentofu'));
  expect(await ledger().recall(bundle, {})).toBeDefined();
});

test('the program’s digest follows its code', async () => {
  writeFileSync(join(folder, 'main.js'), 'one');
  const before = await digestOfProgram(folder);
  writeFileSync(join(folder, 'main.js'), 'two');
  expect(await digestOfProgram(folder)).not.toBe(before);
});
