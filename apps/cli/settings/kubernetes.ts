import { isIP } from 'node:net';
import { InvalidArgumentError, type Option } from 'commander';
import { port, setting } from './option';

export interface KubernetesSettings {
  driver?: 'docker' | 'kubernetes';
  namespace?: string;
  workspaceImage?: string;
  cloudImage?: string;
  imagePullSecret?: string;
  nodeSelector?: Record<string, string>;
  jobPriorityClass?: string;
  probeAddress?: string;
  probePort?: number;
  allowEgress?: boolean;
}

/** An empty value means none, as a chart gives for a setting that was left out. */
function matching(pattern: RegExp, advice: string): (value: string) => string {
  return (value) => {
    if (value && !pattern.test(value)) throw new InvalidArgumentError(advice);
    return value;
  };
}

const name = matching(
  /^[a-z\d]([a-z\d.-]*[a-z\d])?$/,
  'Give a name of lower-case letters, digits and dashes.',
);
const image = matching(/^\w[\w.:/@-]*$/, 'Give an image’s reference, as `tfgarden images` prints it.');

function labels(value: string): Record<string, string> {
  const pairs = value.split(/\s*,\s*/).filter(Boolean);
  if (!pairs.every((pair) => /^[\w./-]+=[\w.-]*$/.test(pair)))
    throw new InvalidArgumentError('Give labels with commas between, such as pool=garden,disk=ssd.');
  return Object.fromEntries(pairs.map((pair) => pair.split('='))) as Record<string, string>;
}

function address(value: string): string {
  if (value && !isIP(value)) throw new InvalidArgumentError('Give an IP address of this server’s.');
  return value;
}

function onOrOff(value: string): boolean {
  if (!/^(1|true|yes|on|0|false|no|off|)$/i.test(value)) throw new InvalidArgumentError('Give 1 or 0.');
  return /^(1|true|yes|on)$/i.test(value);
}

export const kubernetesOptions: Option[] = [
  setting('--driver <name>', 'what runs the sandboxes').choices(['docker', 'kubernetes']).default('docker'),
  setting('--namespace <name>', 'Kubernetes, required: the namespace of the sandboxes').argParser(name),
  setting('--workspace-image <image>', 'Kubernetes, required: the workspace image, in a registry').argParser(
    image,
  ),
  setting('--cloud-image <image>', 'Kubernetes, required: the cloud image, in a registry').argParser(image),
  setting('--image-pull-secret <name>', 'Kubernetes: the Secret that opens the registry').argParser(name),
  setting('--node-selector <labels>', 'Kubernetes: the nodes of the sandboxes, as k=v,k=v').argParser(labels),
  setting('--job-priority-class <name>', 'Kubernetes: the PriorityClass of setups and solutions').argParser(
    name,
  ),
  setting(
    '--probe-address <ip>',
    'Kubernetes: this server’s own address, at which a sandbox must fail to reach it; required without --allow-egress',
  ).argParser(address),
  setting('--probe-port <number>', 'Kubernetes: the port at that address (default: any free one)').argParser(
    port,
  ),
  // With a value, since Commander would take any value of a plain switch's variable, 0 included, to mean on.
  setting('--allow-egress [1|0]', 'Kubernetes: serve without proof that sandboxes have no network')
    .preset('1')
    .argParser(onOrOff),
];
