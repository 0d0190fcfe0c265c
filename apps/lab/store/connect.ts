/** Connections outside the server's pool. */
import pg from 'pg';
import { messageOf, Problem } from '../../core/problem';
import { driverUrl, urlComplaint } from './database-url';

const TIMEOUT_MS = 15_000;
const LONE_TIMEOUT_MS = 5000;

function adviceOn(reason: string): string {
  if (/timeout/i.test(reason))
    return 'It did not answer. If DATABASE_URL leads to a pooler, see that it reaches PostgreSQL and has a connection to spare.';
  if (/certificate/i.test(reason))
    return 'In DATABASE_URL, the host must be one that the certificate names, and sslrootcert=FILE the authority that signed it.';
  if (/no encryption|SSL (off|required)/.test(reason))
    return 'If it takes only TLS, add sslmode=verify-full or sslmode=require to DATABASE_URL.';
  if (reason.includes('does not support SSL'))
    return 'Turn on its TLS. If you trust the network with passwords and learners’ work, put sslmode=disable in DATABASE_URL.';
  if (reason.includes('permission denied'))
    return 'Make the user of DATABASE_URL the owner of its database: ALTER DATABASE NAME OWNER TO USER.';
  if (reason.includes('password must be a string'))
    return 'It asks for a password, and DATABASE_URL has none.';
  if (reason.includes('statement pooling')) return 'Set the pooler to session or transaction pooling.';
  return 'Check DATABASE_URL. Without it, a lone server uses the embedded database.';
}

/** For one piece of work at a start. It waits only so long, and explains its failures. */
export async function withConnection<T>(url: string, work: (client: pg.Client) => Promise<T>): Promise<T> {
  const complaint = urlComplaint(url);
  if (complaint) throw new Problem(complaint, 'bad-request');
  let client: pg.Client | undefined;
  try {
    client = new pg.Client({
      connectionString: driverUrl(url),
      connectionTimeoutMillis: TIMEOUT_MS,
      // A pooler lets a client in, and then holds its query for as long as it has no connection for it.
      query_timeout: TIMEOUT_MS,
    });
    await client.on('error', () => undefined).connect();
    return await work(client);
  } catch (error) {
    if (error instanceof Problem) throw error;
    const reason = messageOf(error) || String((error as NodeJS.ErrnoException).code);
    const place = client ? ` at ${client.host}:${client.port}` : '';
    throw new Problem(`Cannot use the database${place} (${reason}). ${adviceOn(reason)}`);
  } finally {
    await client?.end();
  }
}

/** One lasting connection beside the pool, so that a busy pool is not taken for an outage or for death. */
export function loneConnection(url: string, name?: string): pg.Pool {
  return new pg.Pool({
    connectionString: driverUrl(url),
    application_name: name,
    max: 1,
    idleTimeoutMillis: 0,
    connectionTimeoutMillis: LONE_TIMEOUT_MS,
    query_timeout: LONE_TIMEOUT_MS,
    allowExitOnIdle: true,
  }).on('error', () => undefined);
}
