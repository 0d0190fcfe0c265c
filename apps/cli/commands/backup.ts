import { amount } from '../../core/amount';
import { dataDirOf } from '../../lab/host/installation';
import { backUp, restore as restoreFrom } from '../../lab/store/backup/transfer';
import { watchInterruption } from '../interruption';

async function run(
  transfer: typeof backUp,
  file: string,
  dataDir: string,
  say: (contents: string, database: string) => string,
): Promise<number> {
  const { signal, status } = watchInterruption();
  const url = process.env.DATABASE_URL || undefined;
  const database = url ? 'the database of DATABASE_URL' : `the embedded database in ${dataDir}`;
  try {
    const { attempts, snapshots } = await transfer({ file, dataDir, url, onProgress: console.error, signal });
    console.log(say(`${amount(attempts, 'attempt')} and ${amount(snapshots, 'snapshot')}`, database));
    return 0;
  } catch (error) {
    if (signal.aborted) return status;
    throw error;
  }
}

export function backup(file: string, { data }: { data?: string }): Promise<number> {
  return run(
    backUp,
    file,
    dataDirOf(data),
    (what, from) => `Wrote ${what} to ${file}. They are from ${from}.`,
  );
}

export function restore(file: string, { data }: { data?: string }): Promise<number> {
  return run(restoreFrom, file, dataDirOf(data), (what, to) => `Restored ${what} to ${to}.`);
}
