/** The pool of connections to the database, with a watch on whether it still answers. */
import { Socket } from 'node:net';
import pg from 'pg';
import { type RateLimiterMemory, RateLimiterPostgres } from 'rate-limiter-flexible';
import { messageOf } from '../../core/problem';
import { Outage, outages } from '../host/outages';

const PING_EVERY_MS = 2000;
/** After a failover, the database may answer while an older connection to it never will. */
const SILENT_CONNECTION_MS = 60_000;

export class Connections {
  readonly pool: pg.Pool;
  private readonly sockets = new Set<Socket>();
  private readonly timer: NodeJS.Timeout;
  private checking?: Promise<void>;
  private down = false;
  private closed = false;
  /** How many connections have broken. */
  private breaks = 0;

  /** `ping` must not need the pool, and must settle in a bounded time. */
  constructor(
    config: pg.PoolConfig,
    private readonly ping: () => Promise<unknown>,
  ) {
    this.pool = new pg.Pool({ ...config, stream: () => this.newSocket() });
    const streamOf = (client: pg.PoolClient): Socket => client.connection.stream as Socket;
    // Not pg's own `query_timeout`, which can hand on a connection in the middle of a transaction.
    this.pool.on('acquire', (client) => streamOf(client).setTimeout(SILENT_CONNECTION_MS));
    this.pool.on('release', (_, client) => streamOf(client).setTimeout(0));
    this.pool.on('connect', (client) => {
      streamOf(client).on('timeout', () => streamOf(client).destroy());
      client.on('error', () => (this.breaks += 1));
    });
    // The next query gets a new connection.
    this.pool.on('error', () => undefined);
    this.timer = setInterval(() => void this.check(), PING_EVERY_MS).unref();
  }

  /** Fails at once while the database is away, and tells such a failure from one of the query's own. */
  async guard<T>(query: () => Promise<T>): Promise<T> {
    if (this.down) throw new Outage('database');
    const { breaks } = this;
    try {
      return await query();
    } catch (error) {
      await this.check();
      if (!this.down && this.breaks === breaks) throw error;
      // However brief it was, a write may have landed unanswered. The next ping ends it.
      if (!this.closed) outages.failed('database', 'a connection to it broke');
      throw new Outage('database');
    }
  }

  /** Counts in the database, and in `own` while that is away. */
  limiter(schemaName: string, own: RateLimiterMemory): RateLimiterPostgres {
    return new RateLimiterPostgres({
      storeClient: { query: (config: pg.QueryConfig) => this.guard(() => this.pool.query(config)) },
      storeType: 'pool',
      schemaName,
      tableName: 'RateCount',
      tableCreated: true,
      points: own.points,
      duration: own.duration,
      // What was used up on other servers then costs the database nothing more.
      inMemoryBlockOnConsumed: own.points,
      insuranceLimiter: own,
    });
  }

  async close(): Promise<void> {
    if (this.closed) return;
    this.closed = true;
    clearInterval(this.timer);
    // The pool would wait for a database that hangs.
    if (this.down) this.cut();
    await this.pool.end();
  }

  private newSocket(): Socket {
    const socket = new Socket();
    this.sockets.add(socket);
    socket.on('error', () => (this.breaks += 1)).on('close', () => this.sockets.delete(socket));
    return socket;
  }

  private cut(): void {
    for (const socket of this.sockets) socket.destroy();
  }

  private check(): Promise<void> {
    if (this.closed) return Promise.resolve();
    this.checking ??= this.ping()
      .then(
        () => undefined,
        (error: NodeJS.ErrnoException) => messageOf(error) || String(error.code),
      )
      .then((failure) => {
        this.checking = undefined;
        if (this.closed) return;
        this.down = failure !== undefined;
        if (failure === undefined) return outages.answered('database');
        outages.failed('database', failure);
        this.cut();
      });
    return this.checking;
  }
}
