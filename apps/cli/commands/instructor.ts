import { INVITE_DAYS } from '../../core/classes/limits';
import { dataDirOf, openInstallation, runningServer } from '../../lab/host/installation';
import { Accounts, emailIn } from '../../lab/instructors/accounts';
import { openDatabase } from '../../lab/store/database';
import { storeOn } from '../../lab/store/store';
import { type AccountControls, accountControls, serverControls } from '../control';

interface Options {
  data?: string;
  url?: URL;
  port?: number;
}

/** A running server holds the embedded database, and knows its own address. */
async function withAccounts<T>(
  { data, port }: Options,
  work: (controls: AccountControls) => Promise<T>,
): Promise<T> {
  const { dataDir } = await openInstallation(data);
  const pid = runningServer(dataDir);
  if (pid) return work(serverControls(dataDir, pid));
  const url = process.env.DATABASE_URL || undefined;
  const database = await openDatabase({ dataDir, url, onProgress: console.error });
  try {
    const accounts = await Accounts.open(storeOn(database.client).instructors, dataDir);
    return await work(accountControls(accounts, `http://127.0.0.1:${port}`));
  } finally {
    await database.close();
  }
}

export async function invite(typed: string, options: Options): Promise<number> {
  const email = emailIn(typed);
  const { secret, origin } = await withAccounts(options, (controls) => controls.invite(email));
  console.error(
    `Give this link to ${email}. It sets their password, works once, and lasts ${INVITE_DAYS} days.`,
  );
  // After the #, so that no proxy logs it.
  console.log(`${options.url?.origin ?? origin}/instructor/welcome#${secret}`);
  return 0;
}

export async function list(options: Options): Promise<number> {
  const all = await withAccounts(options, (controls) => controls.list());
  if (all.length === 0)
    console.error(
      `${process.env.DATABASE_URL ? 'DATABASE_URL' : (options.data ?? dataDirOf())} has no instructors. Add one with \`tfgarden instructor invite EMAIL\`.`,
    );
  for (const { email, active, classes } of all)
    console.log(
      `${email}: ${classes} ${classes === 1 ? 'class' : 'classes'}${active ? '' : ', no password'}`,
    );
  return 0;
}

export async function revoke(typed: string, options: Options): Promise<number> {
  const email = emailIn(typed);
  await withAccounts(options, (controls) => controls.revoke(email));
  console.log(
    `${email} can no longer sign in. Their classes are kept, and a new invitation gives them back.`,
  );
  return 0;
}
