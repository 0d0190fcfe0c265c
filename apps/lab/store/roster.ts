/** The replicas' list of each other. */
import pg from 'pg';
import { loneConnection } from './connect';
import { schemaOf } from './migrate';

/** How long a connection is given to end, once it is told to. */
const TERMINATION_MS = 2000;

export type Terms = Record<string, string>;

export interface Peer {
  id: string;
  url: string;
  terms: Terms;
  images: string | null;
  taking: boolean;
  /** By the database's clock. Without end, once it is being buried. */
  silentMs: number;
}

/** Of the connections through which a replica can change anything. */
export const replicaConnectionName = (id: string): string => `tfgarden-replica ${id}`;

export const tableIn = (url: string, name: string): string =>
  `${pg.escapeIdentifier(schemaOf(url))}."${name}"`;

export async function isOnRoster(client: pg.ClientBase, url: string, id: string): Promise<boolean> {
  const table = tableIn(url, 'Server');
  return (await client.query(`SELECT 1 FROM ${table} WHERE id = $1 AND NOT buried`, [id])).rowCount === 1;
}

export class Roster {
  private readonly pool: pg.Pool;
  private readonly servers: string;
  private readonly site: string;

  constructor(
    url: string,
    readonly id: string,
  ) {
    this.servers = tableIn(url, 'Server');
    this.site = tableIn(url, 'Site');
    this.pool = loneConnection(url);
  }

  /** That of the first replica ever to ask. */
  async installation(own: string): Promise<string> {
    await this.pool.query(`INSERT INTO ${this.site} VALUES (1, $1) ON CONFLICT DO NOTHING`, [own]);
    const { rows } = await this.pool.query<{ installation: string }>(`SELECT installation FROM ${this.site}`);
    return rows[0]?.installation ?? own;
  }

  async join(url: string, terms: Terms): Promise<void> {
    const values = [this.id, url, JSON.stringify(terms)];
    await this.pool.query(`INSERT INTO ${this.servers} (id, url, terms) VALUES ($1, $2, $3)`, values);
  }

  /** False if the others have given this one up. */
  async beat({ taking, images }: Pick<Peer, 'taking' | 'images'>): Promise<boolean> {
    const { rowCount } = await this.pool.query(
      `UPDATE ${this.servers} SET "seenAt" = now(), taking = $2, images = $3 WHERE id = $1 AND NOT buried`,
      [this.id, taking, images],
    );
    return rowCount === 1;
  }

  async peers(): Promise<Peer[]> {
    const { rows } = await this.pool.query<Peer>(
      `SELECT id, url, terms, images, taking,
         CASE WHEN buried THEN 'Infinity' ELSE extract(epoch FROM now() - "seenAt")::float8 * 1000 END AS "silentMs"
       FROM ${this.servers} WHERE id <> $1`,
      [this.id],
    );
    return rows;
  }

  /**
   * Frees a silent server's assignments, but only once it can write nothing more: it may be paused, and not dead.
   * False if it has spoken after all, or if a connection of its own is slow to end.
   */
  async evict(id: string, silentMs: number): Promise<boolean> {
    const marked = await this.pool.query(
      `UPDATE ${this.servers} SET buried = true, taking = false
       WHERE id = $1 AND (buried OR "seenAt" < now() - $2 * interval '1 millisecond')`,
      [id, silentMs],
    );
    if (marked.rowCount === 0) return false;
    const { rows } = await this.pool.query<{ ended: boolean }>(
      `SELECT pg_terminate_backend(pid, ${TERMINATION_MS}) AS ended FROM pg_stat_activity WHERE application_name = $1`,
      [replicaConnectionName(id)],
    );
    return rows.every(({ ended }) => ended) && this.remove(id);
  }

  async leave(): Promise<void> {
    await this.remove(this.id).finally(() => this.pool.end());
  }

  private async remove(id: string): Promise<boolean> {
    return (await this.pool.query(`DELETE FROM ${this.servers} WHERE id = $1`, [id])).rowCount === 1;
  }
}
