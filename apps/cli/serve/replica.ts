import { randomBytes } from 'node:crypto';
import { adoptInstallation, type Installation } from '../../lab/host/installation';
import { logError, logLine } from '../../lab/operations/log';
import { Calls } from '../../lab/replicas/calls';
import { Assignments } from '../../lab/replicas/assignments';
import { Peers } from '../../lab/replicas/peers';
import type { Replica } from '../../lab/replicas/replica';
import { Secret, SECRET_VARIABLE } from '../../lab/replicas/secret';
import type { Platform } from '../../lab/sandboxes/platform';
import { AssignmentStore } from '../../lab/store/assignment-store';
import type { Database } from '../../lab/store/database';
import { Roster } from '../../lab/store/roster';
import type { Cleanups } from '../settings/serve';

const GIVEN_UP = 1;

export const newReplicaId = (): string => randomBytes(6).toString('hex');

/** Its sandboxes are other servers' by now, so even saving their work would do harm. */
function endAtOnce(): never {
  logError(
    'replica.given-up',
    'The other replicas did not hear from this one, and have taken over its learners. Start it again.',
  );
  process.exit(GIVEN_UP);
}

/** The installation that it gives is the site's, and the data folder's from now on. */
export async function joinReplicas(
  own: { id: string; url: string; databaseUrl: string },
  database: Database,
  platform: Platform,
  installation: Installation,
  cleanups: Cleanups,
): Promise<{ replica: Replica; installation: Installation }> {
  const secret = new Secret(process.env[SECRET_VARIABLE] ?? '');
  const roster = new Roster(own.databaseUrl, own.id);
  const peers = new Peers(roster, own.url).on('evicted', endAtOnce);
  // In this order, so that nothing can be written once the others may take over.
  cleanups.push(() => database.close().finally(() => peers.leave()));
  await peers.join({ [SECRET_VARIABLE]: secret.derive('terms'), ...(await platform.identity()) });
  database.fence();
  logLine(
    'info',
    'replica.joined',
    `This is the replica ${own.id} at ${own.url}. Others: ${peers.all.length}`,
  );
  const calls = new Calls(peers, secret);
  peers.on('unheard', () => void calls.haveGivenUpOnUs().then((yes) => yes && endAtOnce()));
  const replica = {
    peers,
    secret,
    assignments: new Assignments(new AssignmentStore(database.client), peers),
    calls,
    counts: { limiter: database.limiter, mask: secret.mask },
  };
  return {
    replica,
    installation: await adoptInstallation(installation, await roster.installation(installation.id)),
  };
}
