import { randomBytes } from 'node:crypto';
import { existsSync } from 'node:fs';
import { link, readFile, rm, writeFile } from 'node:fs/promises';
import { homedir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { messageOf, Problem } from '../../core/problem';
import { makeLastingFolder, syncFolder, writeWhole } from './durable';
import { holdersOf, takeLock } from './holds';

export interface Installation {
  /** Labels this installation's containers and tags its images. */
  id: string;
  dataDir: string;
}

function nearestPackage(folder: string): string {
  const isRoot = existsSync(join(folder, 'package.json')) || dirname(folder) === folder;
  return isRoot ? folder : nearestPackage(dirname(folder));
}

export const packageRoot: string = nearestPackage(dirname(fileURLToPath(import.meta.url)));

/** The folder that `--data` names, or else the default one. */
export function dataDirOf(named?: string): string {
  return resolve(named ?? join(process.env.XDG_DATA_HOME || join(homedir(), '.local', 'share'), 'tfgarden'));
}

/** Each server that runs on a data folder has a hold here. */
function serverHolds(dataDir: string): string {
  return join(dataDir, 'leases', 'server');
}

export function runningServer(dataDir: string): number | undefined {
  return existsSync(serverHolds(dataDir)) ? holdersOf(serverHolds(dataDir))[0] : undefined;
}

export function databaseInUse(dataDir: string, pid: number): Problem {
  return new Problem(
    `Another server (process ${pid}) is using the database in ${dataDir}. ` +
      'Stop it, or give this one its own folder with --data, and with PostgreSQL its own database.',
    'conflict',
  );
}

/** Two servers of one installation would each take the other's sandboxes for their own. */
export function lockDatabase(dataDir: string): Promise<() => void> {
  return takeLock(serverHolds(dataDir), (pid) => {
    throw databaseInUse(dataDir, pid);
  });
}

export async function openInstallation(folder?: string): Promise<Installation> {
  const dataDir = dataDirOf(folder);
  const idFile = join(dataDir, 'installation-id');
  let id: string;
  try {
    if (!existsSync(idFile)) await createId(idFile);
    id = (await readFile(idFile, 'utf8')).trim();
  } catch (error) {
    throw new Problem(`Cannot keep data in ${dataDir} (${messageOf(error)}). Choose a folder with --data.`);
  }
  if (!/^[a-z0-9]{1,32}$/.test(id)) {
    throw new Problem(
      `${idFile} does not hold an id of lower-case letters and digits. Delete it for a new one.`,
    );
  }
  return { id, dataDir };
}

const replicaMarkIn = (dataDir: string): string => join(dataDir, 'replica');

/** Its id is the whole site's, so whoever took the folder for their own would remove every learner's sandbox. */
export function assertNotReplicas({ dataDir }: Installation): void {
  if (!existsSync(replicaMarkIn(dataDir))) return;
  throw new Problem(
    `${dataDir} is a replica’s data folder, so this could remove the sandboxes of the other servers. ` +
      `Serve it with --replica-url, or stop them all and delete ${replicaMarkIn(dataDir)}.`,
    'conflict',
  );
}

/** For a data folder whose server joins a site that has an id already. */
export async function adoptInstallation(own: Installation, id: string): Promise<Installation> {
  await writeWhole(replicaMarkIn(own.dataDir), '');
  if (id !== own.id) await writeWhole(join(own.dataDir, 'installation-id'), `${id}\n`);
  return { ...own, id };
}

/** A link appears whole or not at all, so processes that race all read the winner's id. */
async function createId(idFile: string): Promise<void> {
  await makeLastingFolder(dirname(idFile), 0o700);
  const id = randomBytes(5).toString('hex');
  const draft = `${idFile}.${id}`;
  await writeFile(draft, `${id}\n`, { flush: true });
  try {
    await link(draft, idFile);
  } catch (error) {
    if (!existsSync(idFile)) throw error;
  } finally {
    await rm(draft);
  }
  syncFolder(dirname(idFile));
}
