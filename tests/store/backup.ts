import { createWriteStream } from 'node:fs';
import { readdir, stat, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { createGzip } from 'node:zlib';
import { expect, onTestFinished, test } from 'vitest';
import { Accounts } from '../../apps/lab/instructors/accounts';
import { openLink, readLink } from '../../apps/lab/learners/private-link';
import { packBackup, readBackup } from '../../apps/lab/store/backup/archive';
import { dump } from '../../apps/lab/store/backup/dump';
import { offerBackups } from '../../apps/lab/store/backup/control-socket';
import { load } from '../../apps/lab/store/backup/load';
import { type BackupRecord, contentsOf } from '../../apps/lab/store/backup/records';
import { backUp } from '../../apps/lab/store/backup/transfer';
import { InstructorStore } from '../../apps/lab/store/instructor-store';
import { addEdit, pass, passedSteps, rewind, skip, update, updateStep, write } from './changes';
import { daysAgo, halfDone, makeLink, startEmpty, type Subject, taughtClass, textOf, work } from './fixtures';
import { backedUpRows } from './rows';

const accountsOf = ({ client, dataDir }: Subject) => Accounts.open(new InstructorStore(client), dataDir);

export function backupTests(source: Subject, target: Subject) {
  startEmpty(source, target);
  const file = () => join(source.dataDir, 'garden.tar.gz');

  /** Through the server's socket on PGlite, and straight from PostgreSQL. */
  async function takeBackup() {
    const close = await offerBackups(source.client, source.dataDir);
    return backUp({ ...source, file: file(), onProgress: () => undefined }).finally(close);
  }

  /** `meanwhile` runs once, when the first record of that kind has been read. */
  async function copyWith(kind: BackupRecord['kind'], meanwhile: () => Promise<unknown>) {
    async function* interrupted() {
      let done = false;
      for await (const record of dump(source.client)) {
        yield record;
        if (record.kind === kind && !done) await meanwhile().then(() => (done = true));
      }
    }
    await pipeline(packBackup(interrupted()), createGzip(), createWriteStream(file()));
    await load(target.client, readBackup(file()));
    return contentsOf(readBackup(file()));
  }

  test('holds every column of every table, in a file that only its owner reads', async () => {
    const { client, store } = source;
    const id = await halfDone(source);
    await updateStep(store, id, 'tidy', { hints: ['b', 'a'], replies: { why: '🌱' }, solutionShown: true });
    await skip(store, id, 'tidy', work('mine'), work('solved'));
    await write(store, id, { kind: 'set-aside', files: new Uint8Array([7]) });
    await update(store, id, {
      status: 'failed',
      failure: 'No.',
      notice: 'Sorry.',
      facts: { id: 'vpc-1' },
      damage: ['kept'],
    });
    await client.attempt.updateMany({ data: { clearedAt: daysAgo(3) } });
    await halfDone(source, 'you');
    await taughtClass(source);
    const password = 'a long password';
    const accounts = await accountsOf(source);
    await accounts.accept(await accounts.invite('teacher@example.org'), password);
    const secret = await makeLink(source, 'me');
    await openLink(store.learners, secret, 'phone');
    await store.learners.erase('gone');
    await addEdit(store, id, 1, { job: 'save', path: '/tmp/a', text: '\0🌱' });

    for (const [table, rows] of Object.entries(await backedUpRows(source)))
      expect(rows, `Give ${table} a row`).not.toEqual([]);
    expect(await takeBackup()).toEqual({ attempts: 3, snapshots: 9 });
    expect((await stat(file())).mode & 0o777).toBe(0o600);
    await load(target.client, readBackup(file()));
    expect(await backedUpRows(target)).toEqual(await backedUpRows(source));
    expect(await readLink(target.store.learners, secret)).toBe('me');
    expect(await (await accountsOf(target)).signIn('teacher@example.org', password)).not.toEqual([]);
  });

  test('a running attempt arrives paused, and an old one does not expire on arrival', async () => {
    const id = await halfDone(source);
    await source.client.attempt.updateMany({
      data: {
        status: 'ready',
        sandboxId: 's',
        cloudId: 'c',
        updatedAt: daysAgo(400),
        keptFrom: daysAgo(400),
      },
    });
    await takeBackup();
    await load(target.client, readBackup(file()));
    expect(await target.store.attempts.get(id)).toMatchObject({
      status: 'paused',
      sandboxId: null,
      cloudId: null,
    });
    expect(await target.store.upkeep.expirable(daysAgo(1))).toEqual([]);
  });

  test('an attempt that passes while it is copied arrives as it was before', async () => {
    const id = await halfDone(source);
    await copyWith('attempt', () => pass(source.store, id, 'tidy', work('tidied')));
    expect(await passedSteps(target.store, id)).toEqual(['fix']);
    expect(textOf(await target.store.snapshots.latest(id))).toBe('latest');
  });

  test('one that is rewound while it is copied is copied again', async () => {
    const id = await halfDone(source);
    const contents = await copyWith('snapshot', () => rewind(source.store, id, 'fix'));
    expect(await backedUpRows(target)).toEqual(await backedUpRows(source));
    expect(contents).toEqual({ attempts: 1, snapshots: 1 });
  });

  test('one that is deleted while it is copied is left out', async () => {
    await halfDone(source);
    expect(await copyWith('snapshot', () => source.store.learners.erase('me'))).toEqual({
      attempts: 0,
      snapshots: 0,
    });
    expect(await target.client.attempt.count()).toBe(0);
  });

  test('a learner’s attempts stay together though they change hands meanwhile', async () => {
    await Promise.all([halfDone(source), halfDone(source)]);
    await copyWith('attempt', () => source.store.learners.merge('me', 'other browser'));
    expect(await target.store.learners.attempts('me')).toHaveLength(2);
  });

  test('a database with data in it is refused, and a failure halfway leaves an empty one empty', async () => {
    await halfDone(source);
    await takeBackup();
    async function* failing() {
      yield* readBackup(file());
      throw new Error('Unplugged.');
    }
    await expect(load(target.client, failing())).rejects.toThrow('Unplugged.');
    expect([await target.client.lessonVersion.count(), await target.client.attempt.count()]).toEqual([0, 0]);

    await halfDone(target, 'resident');
    const before = await backedUpRows(target);
    await expect(load(target.client, readBackup(file()))).rejects.toThrow('already holds');
    expect(await backedUpRows(target)).toEqual(before);
  });

  test('a backup that fails leaves the one before, and replaces no other file', async () => {
    await halfDone(source);
    await takeBackup();
    const rename = (from: string, to: string) =>
      source.client.$executeRawUnsafe(`ALTER TABLE "${from}" RENAME TO "${to}"`);
    await rename('JournalEntry', 'Mislaid');
    onTestFinished(async () => void (await rename('Mislaid', 'JournalEntry')));
    await expect(takeBackup()).rejects.toThrow('The backup was not written');
    expect(await contentsOf(readBackup(file()))).toEqual({ attempts: 1, snapshots: 4 });
    expect((await readdir(source.dataDir)).filter((name) => name.endsWith('.partial'))).toEqual([]);

    const notes = join(source.dataDir, 'notes.txt');
    await writeFile(notes, 'Water the roses.');
    await expect(backUp({ ...source, file: notes, onProgress: () => undefined })).rejects.toThrow(
      'is not replaced',
    );
  });
}
