import { expect, test } from 'vitest';
import { openLink } from '../../apps/lab/learners/private-link';
import { TABLES, tablesWith } from '../../apps/lab/store/tables';
import { addEdit, updateStep } from './changes';
import { makeLink, startEmpty, STORED_NAMES, type Subject, taughtClass } from './fixtures';
import { queryOn, rowsIn, tablesIn } from './rows';

/** Holds the policies of `TABLES` to the live schema. That of the backup is tested with the backup. */
export function tableTests(subject: Subject) {
  startEmpty(subject);
  const query = queryOn(subject);
  const names = async (sql: string) => (await query(sql)).map(({ name }) => String(name)).sort();
  const ERASED = [...tablesWith('erase', 'delete'), ...tablesWith('erase', 'cascade')];

  test('each has a policy', async () => {
    expect(await tablesIn(query)).toEqual(STORED_NAMES);
  });

  test('one that names a learner is merged and erased', async () => {
    const owned = await names(`SELECT table_name::text AS name FROM information_schema.columns
      WHERE table_schema = 'public' AND column_name ILIKE '%learner%'`);
    expect([...tablesWith('merge', 'move'), ...tablesWith('merge', 'delete')].sort()).toEqual(owned);
    expect([...tablesWith('erase', 'delete'), ...tablesWith('erase', 'end')].sort()).toEqual(owned);
  });

  test('one that names an attempt or a member, or refers to an erased table, is erased', async () => {
    const dependent = await names(`
      SELECT table_name::text AS name FROM information_schema.columns
        WHERE table_schema = 'public' AND column_name IN ('attemptId', 'memberId')
      UNION SELECT child.relname::text FROM pg_constraint
        JOIN pg_class child ON child.oid = conrelid JOIN pg_class parent ON parent.oid = confrelid
        WHERE parent.relname IN ('${ERASED.join("', '")}')`);
    expect(ERASED).toEqual(expect.arrayContaining(dependent));
  });

  /** Gives a learner a row in every table that can have one. */
  async function fill() {
    const { client, store } = subject;
    const { id } = await taughtClass(subject, 'leaver');
    await client.message.deleteMany({ where: { memberId: null } });
    await updateStep(store, id, 'fix', { hints: ['a'], replies: {} });
    await addEdit(store, id, 1, { job: 'delete', path: '/tmp/a' });
    await openLink(store.learners, await makeLink(subject, 'leaver'), 'phone');
    expect(await filled(ERASED), 'Give the learner a row in each').toEqual(ERASED);
  }
  async function filled(tables: string[]) {
    const rows = await rowsIn(query, tables);
    return tables.filter((table) => rows[table]?.length);
  }
  async function namingTheLearner() {
    const rows = await rowsIn(query, await tablesIn(query));
    return Object.values(rows).flatMap((some) => some.filter(({ learner }) => learner === 'leaver'));
  }

  test('an erasure leaves no row of the learner’s', async () => {
    await fill();
    await subject.store.learners.erase('leaver');
    expect([await filled(ERASED), await namingTheLearner()]).toEqual([[], []]);
  });

  test('a merge leaves none either, and drops only their ways in', async () => {
    await fill();
    await subject.store.learners.merge('leaver', 'other');
    expect(await namingTheLearner()).toEqual([]);
    expect(await filled(ERASED)).toEqual(ERASED.filter((table) => TABLES[table].merge !== 'delete'));
  });
}
