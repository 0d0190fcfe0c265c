import { omit, sortBy } from 'es-toolkit';
import { type Table, tablesWith } from '../../apps/lab/store/tables';
import type { Subject } from './fixtures';

export type Row = Record<string, unknown>;
export type Query = (sql: string) => Promise<Row[]>;

export const queryOn =
  (subject: Subject): Query =>
  (sql) =>
    subject.client.$queryRawUnsafe<Row[]>(sql);

export async function tablesIn(query: Query) {
  const rows = await query(
    `SELECT tablename::text FROM pg_tables WHERE schemaname = 'public' AND tablename <> '_prisma_migrations'`,
  );
  return rows.map(({ tablename }) => String(tablename)).sort();
}

/** Every column, in the order of the first ones, which are the key. */
export async function rowsIn(query: Query, tables: string[]) {
  const all: Record<string, Row[]> = {};
  for (const table of tables) {
    const rows = await query(`SELECT to_jsonb(t) AS row FROM "${table}" t ORDER BY t`);
    all[table] = rows.map(({ row }) => row as Row);
  }
  return all;
}

const SET_BY_RESTORE: Partial<Record<Table, string[]>> = {
  Attempt: ['keptFrom', 'version'],
  // Only the first release reads it: `dismissed` holds the same.
  Member: ['readUpTo'],
  Snapshot: ['id'],
  JournalEntry: ['id'],
  Instructor: ['updatedAt'],
  InstructorCredential: ['id', 'createdAt', 'updatedAt'],
};

/** All that a restore must bring back. New ids keep their order within an attempt. */
export async function backedUpRows(subject: Subject) {
  const all = await rowsIn(queryOn(subject), tablesWith('backup', true));
  for (const [table, rows] of Object.entries(all)) {
    const kept: Row[] = rows.map((row) => omit(row, SET_BY_RESTORE[table as Table] ?? []));
    all[table] = sortBy(kept, [(row) => row.attemptId ?? row.userId ?? '']);
  }
  return all;
}
