import { PrismaPg } from '@prisma/adapter-pg';
import { lockDatabase } from '../host/installation';
import { type DatabaseServer, startEmbedded } from './embedded';
import { PrismaClient } from './generated/client';
import { migrate, schemaOf } from './migrate';

/** With a pool of one, a transaction queues behind every other query. */
const TRANSACTION_LIMITS = { maxWait: 30_000, timeout: 30_000 };
/** PGlite is a single session: a second connection would share the first one's transaction. */
const EMBEDDED_POOL = { max: 1, idleTimeoutMillis: 0 };

export interface Database {
  client: PrismaClient;
  close(): Promise<void>;
}

async function externalServer(url: string, dataDir: string): Promise<DatabaseServer> {
  const unlock = await lockDatabase(dataDir);
  return { url, stop: () => Promise.resolve(unlock()) };
}

/** Opens the PostgreSQL server at `url`, or else the embedded one in `dataDir`, with migrations applied. */
export async function openDatabase(options: {
  dataDir: string;
  url?: string;
  onProgress(message: string): void;
}): Promise<Database> {
  const { dataDir, url, onProgress } = options;
  const server = url ? await externalServer(url, dataDir) : await startEmbedded(dataDir, onProgress);
  try {
    await migrate(server.url, onProgress);
  } catch (error) {
    await server.stop();
    throw error;
  }
  const pool = { connectionString: server.url, ...(url ? {} : EMBEDDED_POOL) };
  const adapter = new PrismaPg(pool, { schema: schemaOf(server.url) });
  const client = new PrismaClient({ adapter, transactionOptions: TRANSACTION_LIMITS });
  return { client, close: () => client.$disconnect().finally(() => server.stop()) };
}
