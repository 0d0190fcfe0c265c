import { resolve } from 'node:path';
import { defaultDataDir } from '../../lab/host/installation';
import type { Contents } from '../../lab/store/backup/records';
import { backUp, restore as restoreFrom, type Transfer } from '../../lab/store/backup/transfer';
import { watchInterruption } from '../interruption';

const amount = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? '' : 's'}`;

async function run(
  work: (transfer: Transfer) => Promise<Contents>,
  file: string,
  data: string = defaultDataDir(),
  say: (contents: string) => string,
): Promise<number> {
  const { signal, status } = watchInterruption();
  const url = process.env.DATABASE_URL || undefined;
  const onProgress = (message: string): void => console.error(message);
  try {
    const { attempts, snapshots } = await work({ file, dataDir: resolve(data), url, onProgress, signal });
    console.log(say(`${amount(attempts, 'attempt')} and ${amount(snapshots, 'snapshot')}`));
    return 0;
  } catch (error) {
    if (signal.aborted) return status;
    throw error;
  }
}

function databaseName(data: string = defaultDataDir()): string {
  return process.env.DATABASE_URL
    ? 'the database of DATABASE_URL'
    : `the embedded database in ${resolve(data)}`;
}

export function backup(file: string, { data }: { data?: string }): Promise<number> {
  return run(
    backUp,
    file,
    data,
    (contents) => `Wrote ${contents} to ${file}. They are from ${databaseName(data)}.`,
  );
}

export function restore(file: string, { data }: { data?: string }): Promise<number> {
  return run(restoreFrom, file, data, (contents) => `Restored ${contents} to ${databaseName(data)}.`);
}
