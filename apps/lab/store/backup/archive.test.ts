import { createHash } from 'node:crypto';
import { existsSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { gzipSync } from 'node:zlib';
import tar from 'tar-stream';
import { afterAll, expect, test } from 'vitest';
import { packBackup, readBackup } from './archive';
import { BACKUP_FORMAT, type BackupRecord } from './records';
import { restore } from './transfer';

const folder = mkdtempSync(join(tmpdir(), 'tfgarden-archive-'));
const file = join(folder, 'backup.tar.gz');
afterAll(() => rmSync(folder, { recursive: true }));

const noise = (outputLength: number) => new Uint8Array(createHash('shake256', { outputLength }).digest());
const link = (size: number): BackupRecord => ({
  kind: 'link',
  hash: 'h',
  learner: 'me',
  createdAt: new Date(0),
  sealed: noise(size),
});

async function* each(records: BackupRecord[]) {
  yield* records;
}
const packed = async (records: BackupRecord[]) => gzipSync(await buffer(packBackup(each(records))));

async function tarOf(entries: Record<string, unknown>) {
  const archive = tar.pack();
  for (const [name, value] of Object.entries(entries)) archive.entry({ name }, JSON.stringify(value));
  archive.finalize();
  return gzipSync(await buffer(archive));
}

async function read(content: Uint8Array | string) {
  writeFileSync(file, content);
  const records = [];
  for await (const record of readBackup(file)) records.push(record);
  return records;
}

test('records come back as they went in', async () => {
  const records = [link(0), link(5000)];
  expect(await read(await packed(records))).toEqual(records);
});

test.each([300, 3_000_000])(
  'a file with %i bytes of data is refused wherever it is cut or changed',
  async (size) => {
    const whole = await packed([link(size)]);
    const places = [0.1, 0.3, 0.5, 0.7, 0.9].map((share) => Math.floor(whole.length * share));
    for (const at of [...places, whole.length - 8, whole.length - 1]) {
      await expect(read(whole.subarray(0, at)), `cut at ${at}`).rejects.toThrow('cut short or damaged');
      const changed = Buffer.from(whole);
      changed.writeUInt8(changed.readUInt8(at) ^ 0xff, at);
      await expect(read(changed), `changed at ${at}`).rejects.toThrow('cut short or damaged');
    }
  },
);

const header = { format: BACKUP_FORMAT, version: '1.0.0', madeAt: new Date(0) };

test.each([
  ['text', 'PGDMP and so on', 'is not a tfgarden backup'],
  ['nothing', '', 'is empty'],
  ['gzipped text', gzipSync('SELECT 1;\n'.repeat(500)), 'is not a tfgarden backup'],
  ['another tar', tarOf({ 'package.json': {} }), 'is not a tfgarden backup'],
  ['a newer format', tarOf({ 'tfgarden-backup.json': { format: BACKUP_FORMAT + 1 } }), 'Upgrade tfgarden'],
  ['a bad header', tarOf({ 'tfgarden-backup.json': { format: 1 } }), 'its header is not valid'],
  ['no end', tarOf({ 'tfgarden-backup.json': header }), 'it has no end'],
  [
    'records taken out',
    tarOf({ 'tfgarden-backup.json': header, 'end.json': { records: 1 } }),
    'records are missing',
  ],
  [
    'a bad record',
    tarOf({ 'tfgarden-backup.json': header, '1-link.json': { kind: 'link' } }),
    'not a valid record',
  ],
])('a restore refuses %s before it makes a database', async (_name, content, reason) => {
  writeFileSync(file, await content);
  const dataDir = join(folder, 'data');
  await expect(restore({ file, dataDir, onProgress: () => undefined })).rejects.toThrow(reason);
  expect(existsSync(dataDir)).toBe(false);
});

test('records are read no faster than the file takes them, and no more once it is given up', async () => {
  let asked = 0;
  let ended: () => void;
  const stopped = new Promise<void>((resolve) => (ended = resolve));
  async function* endless() {
    try {
      for (; asked < 1000; asked += 1) yield link(200_000);
    } finally {
      ended();
    }
  }
  const stream = packBackup(endless());
  await new Promise((resolve) => stream.once('readable', () => setTimeout(resolve, 100)));
  stream.destroy();
  await stopped;
  expect(asked).toBeLessThan(10);
});
