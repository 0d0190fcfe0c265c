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

/** Oldest first. */
const spares = new Map<Loan, { key: string; isHomeless(): boolean; timer: NodeJS.Timeout }>();

function withdraw(loan: Loan): Loan {
  clearTimeout(spares.get(loan)?.timer);
  spares.delete(loan);
  return loan;
}

const discard = (loan: Loan): void => withdraw(loan).provider.kill();

function keep(key: string, isHomeless: () => boolean, loan: Loan): void {
  const timer = setTimeout(discard, loan.settings ? SPARE_MS.configured : SPARE_MS.blank, loan);
  spares.set(loan, { key, isHomeless, timer });
  [...spares.keys()].slice(0, -MAX_SPARES).forEach(discard);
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
  for (const [loan, { isHomeless }] of spares) if (isHomeless()) discard(loan);
  const key = identityOf(launch);
  const alike = [...spares.keys()].filter((loan) => spares.get(loan)?.key === key && loan.provider.running);
  const found = settings
    ? (alike.find((loan) => loan.settings?.equals(settings)) ?? alike.find((loan) => !loan.settings))
    : alike[0];
  if (found) return withdraw(found);
  // Those that are of no use to this run must not add to its memory.
  for (const loan of spares.keys()) if (loan.settings) discard(loan);
  return start(launch, key);
}
