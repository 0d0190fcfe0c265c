/** Providers between two runs of Terraform. Starting one takes a quarter of a small plan. */
import { existsSync, statSync } from 'node:fs';
import { SOCKETS } from './paths';
import { identityOf, type Launch, RealProvider } from './real-provider';

const MAX_SPARES = 2;
/** One that has been configured is larger, and waits only for a run that follows at once, as an apply does its plan. */
const SPARE_MS = { blank: 30_000, configured: 2000 };

/** Unless the caller has set them. A provider that lives for seconds need not collect garbage every few megabytes. */
const TUNING = { GOGC: '400', GOMEMLIMIT: '400MiB' };

export interface Loan {
  provider: RealProvider;
  /** The `provider` block that it was configured with, if it has been. */
  settings?: Buffer;
  /** For a provider that has finished all that it was asked. */
  giveBack(): void;
}

const spares: { key: string; isHomeless(): boolean; loan: Loan; timer: NodeJS.Timeout }[] = [];

function withdraw(at: number): Loan | undefined {
  const [spare] = at < 0 ? [] : spares.splice(at, 1);
  clearTimeout(spare?.timer);
  return spare?.loan;
}

function keep(key: string, isHomeless: () => boolean, loan: Loan): void {
  const expire = (): void => withdraw(spares.findIndex((spare) => spare.loan === loan))?.provider.kill();
  const timer = setTimeout(expire, loan.settings ? SPARE_MS.configured : SPARE_MS.blank);
  spares.push({ key, isHomeless, loan, timer });
  if (spares.length > MAX_SPARES) withdraw(0)?.provider.kill();
}

function start(launch: Launch, key: string): Loan {
  // A folder that was removed and made again is another folder.
  const { ino } = statSync(launch.folder);
  const isHomeless = (): boolean => !existsSync(launch.folder) || statSync(launch.folder).ino !== ino;
  const env = { ...TUNING, ...launch.env, PLUGIN_UNIX_SOCKET_DIR: SOCKETS };
  const loan: Loan = {
    provider: new RealProvider({ ...launch, env }),
    giveBack: () => keep(key, isHomeless, loan),
  };
  return loan;
}

/** Any provider can validate. One that is to be given `settings` must never have had others, of which it might keep a part. */
export function borrow(launch: Launch, settings?: Buffer): Loan {
  for (const spare of spares.filter((kept) => kept.isHomeless()))
    withdraw(spares.indexOf(spare))?.provider.kill();
  const key = identityOf(launch);
  const take = (suits: (had?: Buffer) => boolean): Loan | undefined =>
    withdraw(
      spares.findIndex(({ key: its, loan }) => its === key && loan.provider.running && suits(loan.settings)),
    );
  const found = settings
    ? (take((had) => Boolean(had?.equals(settings))) ?? take((had) => !had))
    : take(() => true);
  // Those that are of no use to this run must not add to its memory.
  if (!found)
    for (const spare of spares.filter(({ loan }) => loan.settings))
      withdraw(spares.indexOf(spare))?.provider.kill();
  return found ?? start(launch, key);
}
