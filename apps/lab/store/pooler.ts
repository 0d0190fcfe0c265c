/** What a transaction pooler between a server and PostgreSQL means for a start. */
import type pg from 'pg';
import { Problem } from '../../core/problem';
import { withConnection } from './connect';

/** In a transaction, so that a pooler that allows none is found out at once. */
async function backendOf(client: pg.Client): Promise<number | undefined> {
  await client.query('BEGIN');
  const { rows } = await client.query<{ pid: number }>('SELECT pg_backend_pid() AS pid');
  await client.query('COMMIT');
  return rows[0]?.pid;
}

/** A pooler either hands one client's backend to the next, or moves a client from one backend to another. */
function sharesBackends(url: string): Promise<boolean> {
  return withConnection(url, (one) =>
    withConnection(url, async (other) => {
      const first = await backendOf(one);
      return first !== (await backendOf(one)) || first === (await backendOf(other));
    }),
  );
}

export async function reviewPooler(
  url: string,
  isReplica: boolean,
  onProgress: (message: string) => void,
): Promise<void> {
  if (!(await sharesBackends(url))) return;
  if (isReplica)
    throw new Problem(
      'DATABASE_URL leads through a transaction pooler, where replicas cannot end a lost one’s connections. ' +
        'Give them the direct address of PostgreSQL.',
    );
  onProgress(
    'DATABASE_URL leads through a transaction pooler, which can hide another installation’s server, or show one that has stopped. ' +
      'Keep this database to this server.',
  );
}
