/** What no single flag's parser can see. Only what never worked is a problem, so that no released set-up is refused. */
import { likeliest } from '../../core/fields/suggest';
import { type Finding, problem, warning } from '../../lab/host/findings';
import { SECRET_VARIABLE, SHORTEST_SECRET } from '../../lab/replicas/secret';
import { driverUrl, urlComplaint } from '../../lab/store/database-url';
import { serveFlags, type ServeOptions } from './serve';
import { OFF, ON } from './values';

type Environment = Record<string, string | undefined>;

const PREFIX = 'TFGARDEN_';
/** Read by the set-up, the tests or a sandbox, and so not flags. */
const NOT_FLAGS = ['CHROMIUM', 'COMMAND_LOG', 'INSTALLING', 'SETTING_UP', 'STOCK'];

function unknownVariables(env: Environment): Finding[] {
  // Compared without the prefix, which would make any two names look alike.
  const flags = [
    'WATCH',
    'SECRET',
    ...serveFlags.flatMap(({ envVar }) => envVar?.slice(PREFIX.length) ?? []),
  ];
  const known = [...flags, ...NOT_FLAGS].map((name) => PREFIX + name);
  const spellings = [...flags, 'DATABASE_URL'].map((name) => name.toLowerCase());
  return Object.keys(env)
    .filter((name) => name.toUpperCase().startsWith(PREFIX) && !known.includes(name))
    .map((name) => {
      const near = likeliest(name.slice(PREFIX.length), spellings)?.toUpperCase();
      const meant = near === 'DATABASE_URL' ? near : near && PREFIX + near;
      const advice = meant ? `Did you mean ${meant}?` : '`tfgarden serve --help` lists the settings.';
      return warning(`${name} is not a setting, and is ignored. ${advice}`);
    });
}

function* reviewVariables(env: Environment): Generator<Finding> {
  yield* unknownVariables(env);
  const watch = env.TFGARDEN_WATCH ?? '';
  if (!ON.test(watch) && !OFF.test(watch))
    yield warning('TFGARDEN_WATCH is neither 1 nor 0, so it counts as 0.');
}

function reviewDatabase(url: string | undefined): Finding[] {
  if (!url) return [];
  const complaint = urlComplaint(url);
  if (complaint) return [problem(complaint)];
  const { sslmode, sslrootcert } = Object.fromEntries(new URL(driverUrl(url)).searchParams);
  const unverified = sslmode === 'no-verify' || (sslmode === 'require' && !sslrootcert);
  const advice = 'Write sslmode=verify-full, with sslrootcert=FILE for a private authority.';
  return unverified ? [warning(`DATABASE_URL accepts any certificate. ${advice}`)] : [];
}

function* reviewReplica({ replicaUrl, watch }: ServeOptions, env: Environment): Generator<Finding> {
  const secret = env[SECRET_VARIABLE] ?? '';
  if (!replicaUrl) {
    if (secret) yield warning(`${SECRET_VARIABLE} does nothing without --replica-url.`);
    return;
  }
  if (!env.DATABASE_URL)
    yield problem('--replica-url needs DATABASE_URL: the embedded database cannot be shared.');
  if (/[?&]application_name=/.test(env.DATABASE_URL ?? ''))
    yield problem(
      'Remove application_name from DATABASE_URL: replicas name their connections, to end a lost one’s.',
    );
  if (secret.length < SHORTEST_SECRET)
    yield problem(
      `--replica-url needs ${SECRET_VARIABLE}, of at least ${SHORTEST_SECRET} characters and the same on every replica. ` +
        '`openssl rand -hex 32` makes one.',
    );
  if (watch) yield problem('--watch is for one author’s server, and does not go with --replica-url.');
}

function* reviewListeners(options: ServeOptions): Generator<Finding> {
  const { port, url, watch, trustProxy, metricsPort, metricsHost } = options;
  if (metricsPort && metricsPort === port)
    yield problem(`--metrics-port and --port are both ${port}. Metrics need a port of their own.`);
  if (metricsHost !== undefined && metricsPort === undefined)
    yield warning('--metrics-host does nothing without --metrics-port.');
  if (url?.protocol !== 'https:') return;
  if (!trustProxy?.length)
    yield warning(
      'An https --url means a proxy, but --trust-proxy is not set, so all learners count as one address. ' +
        'Set it to the proxy’s address, such as loopback.',
    );
  if (watch) yield warning('--watch is for authors: it shows lessons’ problems to every visitor of --url.');
}

function* reviewLimits(options: ServeOptions): Generator<Finding> {
  const { storageMb, snapshotMb, idleMinutes, lifeMinutes = Infinity } = options;
  if (storageMb && storageMb < snapshotMb)
    yield warning(
      `--storage-mb (${storageMb}) is below --snapshot-mb (${snapshotMb}), so one learner can fill it.`,
    );
  if (lifeMinutes < idleMinutes)
    yield warning(
      `--life-minutes (${lifeMinutes}) ends every sandbox before --idle-minutes (${idleMinutes}) can.`,
    );
}

export function reviewSettings(options: ServeOptions, env: Environment): Finding[] {
  return [
    ...reviewVariables(env),
    ...reviewDatabase(env.DATABASE_URL),
    ...reviewReplica(options, env),
    ...reviewListeners(options),
    ...reviewLimits(options),
  ];
}
