import { PrismaPg } from '@prisma/adapter-pg';
import { once } from 'es-toolkit';
import pg from 'pg';
import type { SharedCounts } from '../admission/rate';
import { lockDatabase } from '../host/installation';
import { queries } from '../operations/metrics';
import { loneConnection } from './connect';
import { Connections } from './connections';
import { driverUrl } from './database-url';
import { type DatabaseServer, startEmbedded } from './embedded';
import { PrismaClient } from './generated/client';
import { migrate, schemaOf } from './migrate';
import {
  assertEmbeddedIsCurrent,
  assertNoOtherInstallation,
  connectionName,
  noteDatabaseServed,
  REPLICAS,
  reviewPooler,
} from './tenancy';
import { isOnRoster, replicaConnectionName } from './roster';

/** With a pool of one, a transaction queues behind every other query. */
const TRANSACTION_LIMITS = { maxWait: 30_000, timeout: 30_000 };
/** PGlite is a single session: a second connection would share the first one's transaction. */
const EMBEDDED_POOL = { max: 1, idleTimeoutMillis: 0 };
const EXTERNAL_POOL = { connectionTimeoutMillis: 30_000, keepAlive: true };

export interface Database {
  client: PrismaClient;
  limiter: SharedCounts['limiter'];
  /** From now on, a replica opens no connection unless it is on the roster. */
  fence(): void;
  close(): Promise<void>;
}

async function externalServer(
  url: string,
  dataDir: string,
  installation?: string,
): Promise<DatabaseServer & { assertAlone(): Promise<void> }> {
  const unlock = await lockDatabase(dataDir);
  const pings = loneConnection(url, installation && connectionName(url, installation));
  return {
    url,
    ping: () => pings.query('SELECT 1'),
    stop: once(() => pings.end().finally(unlock)),
    assertAlone: async () =>
      void (installation && (await assertNoOtherInstallation(pings, url, installation))),
  };
}

/** Opens the PostgreSQL server at `url`, or else the embedded one in `dataDir`, with migrations applied. */
export async function openDatabase(options: {
  dataDir: string;
  url?: string;
  /** The id of a server's installation, which must have the database to itself. */
  installation?: string;
  /** The id of a server that shares the database with others instead. */
  replica?: string;
  onProgress(message: string): void;
}): Promise<Database> {
  const { dataDir, url, replica, onProgress } = options;
  const installation = replica ? REPLICAS : options.installation;
  if (!url) assertEmbeddedIsCurrent(dataDir);
  const external = url ? await externalServer(url, dataDir, installation) : undefined;
  const server = external ?? (await startEmbedded(dataDir, onProgress));
  try {
    if (url && installation) await reviewPooler(url, Boolean(replica), onProgress);
    await migrate(server.url, onProgress);
    await external?.assertAlone();
    if (installation) await noteDatabaseServed(dataDir, url);
  } catch (error) {
    await server.stop();
    throw error;
  }
  const config = { connectionString: driverUrl(server.url), ...(url ? EXTERNAL_POOL : EMBEDDED_POOL) };
  let fenced = false;
  const asReplica = replica && {
    application_name: replicaConnectionName(replica),
    async onConnect(client: pg.ClientBase): Promise<void> {
      if (fenced && !(await isOnRoster(client, server.url, replica)))
        throw new Error('The other replicas have given this one up.');
    },
  };
  const connections = new Connections({ ...config, ...asReplica }, server.ping);
  const adapter = new PrismaPg(connections.pool, { schema: schemaOf(server.url) });
  const log = [{ level: 'query', emit: 'event' } as const];
  const unguarded = new PrismaClient({ adapter, log, transactionOptions: TRANSACTION_LIMITS });
  unguarded.$on('query', () => queries.inc());
  const client = unguarded.$extends({
    query: { $allOperations: ({ query, args }) => connections.guard(() => query(args)) },
  }) as unknown as PrismaClient;
  const close = (): Promise<void> =>
    client
      .$disconnect()
      .finally(() => connections.close())
      .finally(() => server.stop());
  const limiter: Database['limiter'] = (own) => connections.limiter(schemaOf(server.url), own);
  return { client, limiter, fence: () => void (fenced = true), close: once(close) };
}
