import { type ChildProcess, spawn } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { existsSync, readdirSync, realpathSync } from 'node:fs';
import { appendFile, chown, mkdtemp, rm, writeFile } from 'node:fs/promises';
import { type AddressInfo, createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import pg from 'pg';
import { takeLock } from '../../apps/lab/host/holds';
import {
  canInstallPackages,
  findProgram,
  installPackages,
  isRoot,
  runProgram,
} from '../../apps/lab/host/programs';

/** Debian keeps the server's programs out of PATH, in a folder per version. */
const DEBIAN_VERSIONS = '/usr/lib/postgresql';
/** PostgreSQL refuses to run as root. */
export const NOBODY = 65534;
const SIGNALS = { fast: 'SIGINT', immediate: 'SIGQUIT' } as const;

function findPrograms() {
  const versions = existsSync(DEBIAN_VERSIONS) ? readdirSync(DEBIAN_VERSIONS) : [];
  const initdb =
    versions
      .sort((one, other) => Number(other) - Number(one))
      .map((version) => join(DEBIAN_VERSIONS, version, 'bin', 'initdb'))
      .find((file) => existsSync(file)) ?? findProgram('initdb');
  return initdb && dirname(realpathSync(initdb));
}

/** What `find` finds, after installing a package if need be. */
export async function findOrInstall(
  name: string,
  find: () => string | undefined,
): Promise<string | undefined> {
  const unlock = await takeLock(join(tmpdir(), `tfgarden-postgres-install-${process.getuid?.()}`));
  try {
    if (!find() && canInstallPackages()) await installPackages([name]);
  } finally {
    unlock();
  }
  return find();
}

/** The folder of PostgreSQL's programs, which are installed if need be. */
export async function ensurePostgres() {
  const folder = await findOrInstall('postgresql', findPrograms);
  if (!folder) throw new Error('These tests need PostgreSQL. Install its server, with initdb in PATH.');
  return folder;
}

const given = new Set<number>();

export async function freePort(): Promise<number> {
  const probe = createServer().listen(0, '127.0.0.1');
  await once(probe, 'listening');
  const { port } = probe.address() as AddressInfo;
  await once(probe.close(), 'close');
  // The kernel offers a port again until its taker listens there.
  if (given.has(port)) return freePort();
  given.add(port);
  return port;
}

/**
 * A real PostgreSQL of the test's own on 127.0.0.1, with one empty database at `url`. `close` removes it.
 * With `tls`, it refuses plain text.
 */
export async function startPostgres(tls?: { cert: string; key: string }) {
  const programs = await ensurePostgres();
  // Not under TMPDIR, which another user may be unable to enter.
  const folder = await mkdtemp('/tmp/tfgarden-postgres-');
  const user = isRoot() ? { uid: NOBODY, gid: NOBODY } : {};
  if (isRoot()) await chown(folder, NOBODY, NOBODY);
  const options = { ...user, cwd: folder, env: { PATH: process.env.PATH, LC_ALL: 'C' } };
  const data = join(folder, 'data');
  const password = randomBytes(12).toString('hex');
  await writeFile(join(folder, 'password'), password, { mode: 0o644 });
  await runProgram(
    join(programs, 'initdb'),
    ['-D', data, '-U', 'garden', '--pwfile=password', '--auth=scram-sha-256', '-E', 'UTF8', '--no-sync'],
    options,
  );
  if (tls) {
    const files = {
      'server.crt': tls.cert,
      'server.key': tls.key,
      'pg_hba.conf': 'hostssl all all all scram-sha-256\n',
    };
    for (const [name, content] of Object.entries(files)) {
      await writeFile(join(data, name), content, { mode: 0o600 });
      if (isRoot()) await chown(join(data, name), NOBODY, NOBODY);
    }
    await appendFile(join(data, 'postgresql.conf'), 'ssl = on\n');
  }
  const port = await freePort();
  const urlOf = (name: string) => `postgresql://garden:${password}@127.0.0.1:${port}/${name}`;
  let child: ChildProcess | undefined;
  let databases = 0;
  process.once('exit', () => child?.kill(SIGNALS.immediate));

  /** On the same port and data. Resolves once it takes connections. */
  async function start() {
    if (child) return;
    const started = spawn(
      join(programs, 'postgres'),
      ['-D', data, '-h', '127.0.0.1', '-p', `${port}`, '-k', ''],
      {
        ...options,
        stdio: ['ignore', 'ignore', 'pipe'],
      },
    );
    child = started;
    let log = '';
    await new Promise<void>((resolve, reject) => {
      started.stderr.on('data', (chunk: Buffer) => {
        log = (log + chunk).slice(-4000);
        if (log.includes('ready to accept connections')) resolve();
      });
      started.on('error', reject);
      started.on('exit', () => {
        child = undefined;
        reject(new Error(`PostgreSQL ended:\n${log}`));
      });
    });
  }

  /** `immediate` is a crash: the next start recovers from the log. */
  async function stop(mode: keyof typeof SIGNALS = 'fast') {
    if (!child) return;
    const exited = once(child, 'exit');
    child.kill(SIGNALS[mode]);
    await exited;
  }

  async function query<Row extends pg.QueryResultRow>(
    sql: string,
    values?: unknown[],
    url = urlOf('postgres'),
  ) {
    const client = new pg.Client({ connectionString: url, ssl: tls && { rejectUnauthorized: false } });
    await client.connect();
    return (await client.query<Row>(sql, values).finally(() => client.end())).rows;
  }

  await start();
  return {
    url: urlOf('postgres'),
    port,
    start,
    stop,
    query,
    /** The URL of one more empty database. */
    async newDatabase() {
      const name = `garden_${(databases += 1)}`;
      await query(`CREATE DATABASE ${name}`);
      return urlOf(name);
    },
    async close() {
      await stop('immediate');
      await rm(folder, { recursive: true, force: true });
    },
  };
}

export type TestPostgres = Awaited<ReturnType<typeof startPostgres>>;
