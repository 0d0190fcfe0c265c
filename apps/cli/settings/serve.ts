/** The settings of `serve`, in the order of its help. Other commands share the first few. */
import { Option } from 'commander';
import { MAX_FILES_BYTES, MAX_SNAPSHOT_MB } from '../../core/guest-values';
import { type AdmissionLimits, DEFAULT_LIMITS } from '../../lab/admission/limits';
import { DISK_DEFAULTS, type DiskLimits } from '../../lab/disk/limits';
import type { SandboxDriver } from '../../lab/sandboxes/driver';
import {
  imageReference,
  ipAddress,
  kubernetesName,
  labels,
  minutes,
  ON,
  onOrOff,
  portNumber,
  proxies,
  replicaUrl,
  runtimeName,
  siteUrl,
  stackImages,
  wholeNumber,
} from './values';

export interface ServeOptions extends Omit<AdmissionLimits, 'lifeMinutes'>, DiskLimits {
  host: string;
  port: number;
  url?: URL;
  lessons?: string;
  data?: string;
  idleMinutes: number;
  saveMinutes: number;
  pool: number;
  watch: boolean;
  lifeMinutes?: number;
  runtime?: string;
  snapshotMb: number;
  driver: 'docker' | 'kubernetes';
  namespace?: string;
  workspaceImage?: string;
  cloudImage?: string;
  stackImages?: SandboxDriver['images'];
  imagePullSecret?: string;
  nodeSelector?: Record<string, string>;
  jobPriorityClass?: string;
  probeAddress?: string;
  probePort?: number;
  allowEgress?: boolean;
  trustProxy?: string[];
  metricsPort?: number;
  metricsHost?: string;
  logFormat: 'text' | 'json';
  onStop: 'save' | 'keep';
  replicaUrl?: string;
}

export function lifeMinutesOf({ lifeMinutes, idleMinutes }: ServeOptions): number {
  return lifeMinutes ?? Math.max(DEFAULT_LIMITS.lifeMinutes, idleMinutes);
}

/** Run last to first when the server stops. */
export type Cleanups = (() => Promise<void> | void)[];

/** A flag, with the variable that sets it too. */
function setting(flags: string, description: string): Option {
  const option = new Option(flags, description);
  return option.env(`TFGARDEN_${option.name().toUpperCase().replaceAll('-', '_')}`);
}

const count = wholeNumber(1, 100_000);
const megabytes = wholeNumber(0, 100_000_000);

export const host = setting('--host <address>', 'the address to listen on; 0.0.0.0 for a LAN').default(
  '127.0.0.1',
);
export const port = setting('--port <number>', 'the port to listen on; 0 for any free one')
  .argParser(portNumber)
  .default(3000);
export const data = setting(
  '--data <dir>',
  'where the database and caches live (default: ~/.local/share/tfgarden)',
);
export const url = setting(
  '--url <public>',
  'the address that learners open, when a proxy is in front',
).argParser(siteUrl);
export const lessons = setting('--lessons <dir>', 'a folder of lessons to use instead of the bundled ones');

export const serveFlags: Option[] = [
  ...[host, port, url, lessons, data],
  setting('--idle-minutes <number>', 'how long an unused sandbox lives').argParser(minutes).default(45),
  setting('--save-minutes <number>', 'how soon changed work is saved').argParser(minutes).default(3),
  setting('--pool <number>', 'how many sandboxes wait ready').argParser(wholeNumber(0, 200)).default(2),
  // Commander would take any value of a switch's variable, 0 included, to mean on.
  new Option('--watch', 'preview lessons as their files change (env: TFGARDEN_WATCH=1)').default(
    ON.test(process.env.TFGARDEN_WATCH ?? ''),
  ),
  setting(
    '--capacity <number>',
    'how many learners’ sandboxes run at once; the rest queue; required on Kubernetes (default: by the engine’s memory and cores)',
  ).argParser(count),
  setting('--sandboxes-per-learner <number>', 'past this, a learner’s least recently used sandbox is paused')
    .argParser(count)
    .default(DEFAULT_LIMITS.sandboxesPerLearner),
  setting('--sandboxes-per-address <number>', 'running or queued; a classroom shares one address')
    .argParser(count)
    .default(DEFAULT_LIMITS.sandboxesPerAddress),
  setting(
    '--starts-per-minute <number>',
    'starts, resumes, rewinds, skips, applied solutions and undos from one address',
  )
    .argParser(count)
    .default(DEFAULT_LIMITS.startsPerMinute),
  setting('--rounds-per-minute <number>', 'past this, an attempt’s checks are delayed and merged')
    .argParser(count)
    .default(DEFAULT_LIMITS.roundsPerMinute),
  setting(
    '--life-minutes <number>',
    'how long a sandbox lives at most, however much it is used (default: 240, or --idle-minutes if more)',
  ).argParser(minutes),
  setting(
    '--runtime <name>',
    "the OCI runtime of sandboxes, or their RuntimeClass (default: the engine's own)",
  ).argParser(runtimeName),
  setting(
    '--snapshot-mb <mb>',
    "the most of a learner's files that a snapshot takes; a cloud may take twice that",
  )
    .argParser(wholeNumber(1, MAX_SNAPSHOT_MB))
    .default(MAX_FILES_BYTES / 2 ** 20),
  setting('--storage-mb <number>', 'how much all snapshots together may take; 0 for no limit')
    .argParser(megabytes)
    .default(DISK_DEFAULTS.storageMb),
  setting('--keep-days <number>', 'how long an unused attempt keeps its files; 0 for ever')
    .argParser(wholeNumber(0, 36_500))
    .default(DISK_DEFAULTS.keepDays),
  setting('--min-free-mb <number>', 'the free disk space below which no sandbox starts')
    .argParser(megabytes)
    .default(DISK_DEFAULTS.minFreeMb),
  setting('--driver <name>', 'what runs the sandboxes').choices(['docker', 'kubernetes']).default('docker'),
  setting('--namespace <name>', 'Kubernetes, required: the namespace of the sandboxes').argParser(
    kubernetesName,
  ),
  setting('--workspace-image <image>', 'Kubernetes, required: the workspace image, in a registry').argParser(
    imageReference,
  ),
  setting('--cloud-image <image>', 'Kubernetes, required: the cloud image, in a registry').argParser(
    imageReference,
  ),
  setting(
    '--stack-images <list>',
    'Kubernetes: the images of the other stacks, as STACK=WORKSPACE+CLOUD, with commas between',
  ).argParser(stackImages),
  setting('--image-pull-secret <name>', 'Kubernetes: the Secret that opens the registry').argParser(
    kubernetesName,
  ),
  setting('--node-selector <labels>', 'Kubernetes: the nodes of the sandboxes, as k=v,k=v').argParser(labels),
  setting('--job-priority-class <name>', 'Kubernetes: the PriorityClass of setups and solutions').argParser(
    kubernetesName,
  ),
  setting(
    '--probe-address <ip>',
    'Kubernetes: this server’s own address, at which a sandbox must fail to reach it; required without --allow-egress',
  ).argParser(ipAddress),
  setting('--probe-port <number>', 'Kubernetes: the port at that address (default: any free one)').argParser(
    portNumber,
  ),
  // With a value, since Commander would take any value of a plain switch's variable, 0 included, to mean on.
  setting('--allow-egress [1|0]', 'Kubernetes: serve without proof that sandboxes have no network')
    .preset('1')
    .argParser(onOrOff),
  setting('--trust-proxy <addresses>', 'the proxies whose X-Forwarded-For is believed').argParser(proxies),
  setting(
    '--metrics-port <number>',
    'serve Prometheus metrics at /metrics on this port; 0 for any free one',
  ).argParser(portNumber),
  setting(
    '--metrics-host <address>',
    'the address to serve metrics on; they have no password (default: 127.0.0.1)',
  ),
  setting('--log-format <format>', 'sentences, or a JSON object a line')
    .choices(['text', 'json'])
    .default('text'),
  setting('--on-stop <what>', 'save and remove the sandboxes, or keep them running for the next start')
    .choices(['save', 'keep'])
    .default('save'),
  setting(
    '--replica-url <address>',
    'be one of several servers on DATABASE_URL, which reach this one here; needs TFGARDEN_SECRET',
  ).argParser(replicaUrl),
];
