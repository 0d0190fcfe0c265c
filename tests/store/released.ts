/** What release 0.1.0 left behind must open whole, for ever. */
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { mapValues, omit, pick } from 'es-toolkit';
import { expect, test } from 'vitest';
import { debriefOf } from '../../apps/lab/debrief/debrief';
import { packageRoot } from '../../apps/lab/host/installation';
import { Accounts } from '../../apps/lab/instructors/accounts';
import { readLink } from '../../apps/lab/learners/private-link';
import { browserOf } from '../../apps/lab/learners/tokens';
import { readBackup } from '../../apps/lab/store/backup/archive';
import { load } from '../../apps/lab/store/backup/load';
import { RELEASED_NOTICES } from '../../apps/lab/store/backup/released-notices';
import { withConnection } from '../../apps/lab/store/connect';
import { InstructorStore } from '../../apps/lab/store/instructor-store';
import keys from '../fixtures/release-0.1.0/keys.json' with { type: 'json' };
import { undo } from './changes';
import { daysAgo, empty, type Subject, textOf } from './fixtures';
import { backedUpRows, type Query, queryOn, type Row, rowsIn, tablesIn } from './rows';

const FOLDER = join(packageRoot, 'tests/fixtures/release-0.1.0');
/** By subject, before any migration. */
const asReleased = new Map<Subject, Record<string, Row[]>>();

export function writeReleasedDatabase(subject: Subject, url: string) {
  return withConnection(url, async (client) => {
    await client.query(await readFile(join(FOLDER, 'database.sql'), 'utf8'));
    const query: Query = async (sql) => (await client.query(sql)).rows;
    asReleased.set(subject, await rowsIn(query, await tablesIn(query)));
  });
}

/** The notices that the server acts on became keys. */
const releasedAttempts = (subject: Subject): Row[] =>
  (asReleased.get(subject)?.Attempt ?? []).map((row) => ({
    ...row,
    notice: RELEASED_NOTICES.get(row.notice as string | null) ?? row.notice,
  }));

const bytesOf = (column: unknown) => new Uint8Array(Buffer.from(String(column).slice(2), 'hex'));
const tarOf = (column: unknown) => new Uint8Array(gunzipSync(bytesOf(column)));

export function releasedTests(subject: Subject) {
  const released = (table: string, attemptId?: unknown) =>
    (asReleased.get(subject)?.[table] ?? []).filter((row) => !attemptId || row.attemptId === attemptId);

  async function expectAttemptsOpen() {
    const { store } = subject;
    for (const row of releasedAttempts(subject)) {
      const id = String(row.id);
      const steps = released('StepProgress', id);
      const kept = ['hints', 'replies', 'ahead', 'skipped', 'solutionShown'];
      expect(await store.attempts.get(id)).toMatchObject({
        ...pick(row, ['learner', 'memberId', 'stepId', 'facts', 'failure', 'notice']),
        steps: Object.fromEntries(steps.map((step) => [step.stepId, pick(step, kept)])),
      });
      const history = await store.journal.history(id);
      expect(history.journal).toMatchObject(
        released('JournalEntry', id).map((entry) => pick(entry, ['stepId', 'happening'])),
      );
      const bundle = await store.lessons.get(String(row.lessonHash));
      expect(debriefOf(bundle, { facts: row.facts as never, finishedAt: null }, history).steps).toHaveLength(
        2,
      );
      const snapshots = released('Snapshot', id);
      const opened = ({ files, cloud, earlierFiles }: Row) => ({
        files: tarOf(files),
        cloud: cloud ? bytesOf(cloud) : undefined,
        earlierFiles: earlierFiles ? tarOf(earlierFiles) : undefined,
      });
      for (const start of snapshots.filter(({ stepStart }) => stepStart))
        expect(await store.snapshots.startOf(id, start.stepId as string)).toMatchObject(opened(start));
      const latest = snapshots.at(-1);
      if (latest) expect(await store.snapshots.latest(id)).toMatchObject(opened(latest));
    }
  }

  async function expectWaysInOpen() {
    const { client, store, dataDir } = subject;
    const linked = browserOf(keys.cookies.linked);
    expect(await store.learners.standings([linked])).toEqual([{ learner: linked }]);
    expect(await readLink(store.learners, keys.link)).toBe(linked);
    expect(await store.learners.attempts(linked)).toHaveLength(3);
    expect(await store.attempts.progress(linked)).toMatchObject({ notes: { finished: true } });
    expect(await store.learners.attempts(browserOf(keys.cookies.expired))).toMatchObject([
      { hasFiles: false },
    ]);
    const [member] = await store.classes.joinedBy(linked);
    expect(await store.classes.load(String(member?.classId))).toMatchObject({
      members: [{ name: 'Member 1' }, { name: 'メンバー 2', handRaisedAt: expect.any(Date) }],
      messages: [{ text: 'To all' }, { text: 'To one' }],
      attempts: { length: 2 },
    });
    const accounts = await Accounts.open(new InstructorStore(client), dataDir);
    expect(await accounts.signIn(keys.email, keys.password)).not.toEqual([]);
  }

  test('its database keeps every column of every row', async () => {
    const before = asReleased.get(subject) ?? {};
    expect(Object.values(before).filter((rows) => rows.length > 0)).toHaveLength(20);
    // An upgrade may put off expiry.
    const expected = { ...before, Attempt: releasedAttempts(subject).map((row) => omit(row, ['keptFrom'])) };
    expect(await rowsIn(queryOn(subject), Object.keys(before))).toMatchObject(expected);
  });

  test('a skipped step’s files count from the upgrade, in any time zone', async () => {
    const where = { learner: browserOf(keys.cookies.skipper) };
    const { keptFrom } = await subject.client.attempt.findFirstOrThrow({ where });
    expect(Math.abs(keptFrom.getTime() - Date.now())).toBeLessThan(3_600_000);
  });

  async function expectOneRecord() {
    const attempts = await subject.client.attempt.findMany();
    expect(attempts.map(({ chosenAt }) => chosenAt)).toEqual(attempts.map(({ createdAt }) => createdAt));
    const members = released('Member');
    expect(members.some(({ readUpTo }) => readUpTo)).toBe(true);
    for (const { id, readUpTo } of members) {
      const read = released('Message').filter(
        ({ memberId, sentAt }) => (memberId ?? id) === id && readUpTo && String(sentAt) <= String(readUpTo),
      );
      const { dismissed } = await subject.client.member.findUniqueOrThrow({ where: { id: String(id) } });
      expect(dismissed.sort()).toEqual(read.map((message) => message.id).sort());
    }
  }

  test('what a member had read is dismissed, and an attempt was chosen when it was made', expectOneRecord);
  test('its attempts open', expectAttemptsOpen);
  test('its cookies, link, class and password work', expectWaysInOpen);

  test('its backup restores to the same rows, with running attempts paused', async () => {
    const expected = mapValues(await backedUpRows(subject), (rows) =>
      rows.map((row) =>
        ['starting', 'ready'].includes(String(row.status))
          ? { ...row, status: 'paused', sandboxId: null, cloudId: null }
          : row,
      ),
    );
    await empty(subject);
    await load(subject.client, readBackup(join(FOLDER, 'backup.tar.gz')));
    expect(await backedUpRows(subject)).toEqual(expected);
    expect(await subject.store.upkeep.expirable(daysAgo(1 / 24))).toEqual([]);
    await expectOneRecord();
    await expectAttemptsOpen();
    await expectWaysInOpen();
  });

  test('its skip can be undone', async () => {
    const { store } = subject;
    const [attempt] = await store.learners.attempts(browserOf(keys.cookies.skipper));
    const id = String(attempt?.id);
    await undo(store, id, 'first');
    expect(textOf(await store.snapshots.latest(id))).toContain('before the skip');
  });
}
