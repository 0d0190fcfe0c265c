/** Parsers of flags' values. Each refusal says what to give instead. */
import { isIP } from 'node:net';
import { InvalidArgumentError } from 'commander';
import { BASE_STACK, STACK_NAMES } from '../../core/stacks/stacks';
import type { SandboxDriver } from '../../lab/sandboxes/driver';

export function wholeNumber(least: number, most: number): (value: string) => number {
  return (value) => {
    if (!/^\d+$/.test(value) || Number(value) < least || Number(value) > most)
      throw new InvalidArgumentError(`Give a number from ${least} to ${most}.`);
    return Number(value);
  };
}

export const portNumber = wholeNumber(0, 65535);

export function minutes(value: string): number {
  if (!(Number(value) > 0 && Number(value) <= 1440))
    throw new InvalidArgumentError('Give a number above 0 and up to 1440.');
  return Number(value);
}

function withoutPath(value: string): URL | undefined {
  const url = URL.canParse(value) ? new URL(value) : undefined;
  return url?.href === `${url?.origin}/` ? url : undefined;
}

export function siteUrl(value: string): URL {
  const url = withoutPath(value);
  if (url && /^https?:$/.test(url.protocol)) return url;
  throw new InvalidArgumentError('Give an address with no path, such as https://garden.example.org.');
}

export function replicaUrl(value: string): string | undefined {
  const url = withoutPath(value);
  if (value === '' || url?.protocol === 'http:') return url?.origin;
  throw new InvalidArgumentError('Give an http address with no path, such as http://10.0.0.5:3000.');
}

/** Whether the engine has it is known only once the engine answers. */
export function runtimeName(value: string): string | undefined {
  if (!/^[\w.-]*$/.test(value))
    throw new InvalidArgumentError('Give the name of a runtime that `docker info` lists, such as runsc.');
  return value || undefined;
}

/** An empty value means none, as a chart gives for a setting that was left out. */
function matching(pattern: RegExp, advice: string): (value: string) => string {
  return (value) => {
    if (value && !pattern.test(value)) throw new InvalidArgumentError(advice);
    return value;
  };
}

export const kubernetesName = matching(
  /^[a-z\d]([a-z\d.-]*[a-z\d])?$/,
  'Give a name of lower-case letters, digits and dashes.',
);
export const imageReference = matching(
  /^\w[\w.:/@-]*$/,
  'Give an image’s reference, as `tfgarden images` prints it.',
);

export function stackImages(value: string): SandboxDriver['images'] {
  const others: string[] = STACK_NAMES.filter((name) => name !== BASE_STACK);
  const entries = value
    .split(/\s*,\s*/)
    .filter(Boolean)
    .map((entry) => {
      const [, stack = '', workspace = '', cloud = ''] = /^(.*?)=(.*?)\+(.*)$/.exec(entry) ?? [];
      if (!others.includes(stack))
        throw new InvalidArgumentError(`Give STACK=WORKSPACE+CLOUD, where STACK is ${others.join(' or ')}.`);
      return [stack, { workspace: imageReference(workspace), cloud: imageReference(cloud) }] as const;
    });
  return Object.fromEntries(entries);
}

export function labels(value: string): Record<string, string> {
  const pairs = value.split(/\s*,\s*/).filter(Boolean);
  if (!pairs.every((pair) => /^[\w./-]+=[\w.-]*$/.test(pair)))
    throw new InvalidArgumentError('Give labels with commas between, such as pool=garden,disk=ssd.');
  return Object.fromEntries(pairs.map((pair) => pair.split('='))) as Record<string, string>;
}

export function ipAddress(value: string): string {
  if (value && !isIP(value)) throw new InvalidArgumentError('Give an IP address of this server’s.');
  return value;
}

export const ON = /^(1|true|yes|on)$/i;
export const OFF = /^(0|false|no|off|)$/i;

export function onOrOff(value: string): boolean {
  if (!ON.test(value) && !OFF.test(value)) throw new InvalidArgumentError('Give 1 or 0.');
  return ON.test(value);
}

const NAMED_RANGES = ['loopback', 'linklocal', 'uniquelocal'];

/** A prefix of 0 is no range: it would let every visitor choose their address. */
function isRange(entry: string): boolean {
  const [, address = '', bits] = /^([^/%]+)(?:\/([1-9]\d*))?$/.exec(entry) ?? [];
  return isIP(address) !== 0 && Number(bits ?? 1) <= (isIP(address) === 4 ? 32 : 128);
}

export function proxies(value: string): string[] {
  const entries = value.split(/[\s,]+/).filter(Boolean);
  const wrong = entries.find((entry) => !NAMED_RANGES.includes(entry) && !isRange(entry));
  if (wrong === undefined) return entries;
  throw new InvalidArgumentError(
    `"${wrong}" is not a proxy’s address. Give addresses or ranges with commas between, ` +
      `such as 10.0.0.2 or 172.18.0.0/16, or one of ${NAMED_RANGES.join(', ')}.`,
  );
}

/** Docker takes a first part with no dot or port for an account on Docker Hub, where a slip would publish lessons. */
const HOST = /^(localhost(:\d+)?|[a-z\d-]+((\.[a-z\d-]+)+(:\d+)?|:\d+))$/i;
const PATH_PART = /^[a-z\d]+([._-]+[a-z\d]+)*$/;

export function registryPath(value: string): string {
  const [host = '', ...path] = value.replace(/\/$/, '').split('/');
  if (!HOST.test(host) || !path.every((part) => PATH_PART.test(part)))
    throw new InvalidArgumentError(
      'Give a registry’s host and a lower-case path, with no scheme or tag, such as registry.example.org/garden.',
    );
  return [host, ...path].join('/');
}
