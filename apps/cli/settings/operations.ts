import { isIP } from 'node:net';
import { InvalidArgumentError, type Option } from 'commander';
import { port, setting } from './option';

export interface OperationsSettings {
  trustProxy?: string[];
  metricsPort?: number;
  metricsHost?: string;
  logFormat?: 'text' | 'json';
}

const NAMED_RANGES = ['loopback', 'linklocal', 'uniquelocal'];

/** A prefix of 0 is no range: it would let every visitor choose their address. */
function isRange(entry: string): boolean {
  const [, address = '', bits] = /^([^/%]+)(?:\/([1-9]\d*))?$/.exec(entry) ?? [];
  return isIP(address) !== 0 && Number(bits ?? 1) <= (isIP(address) === 4 ? 32 : 128);
}

function proxies(value: string): string[] {
  const entries = value.split(/[\s,]+/).filter(Boolean);
  const wrong = entries.find((entry) => !NAMED_RANGES.includes(entry) && !isRange(entry));
  if (wrong === undefined) return entries;
  throw new InvalidArgumentError(
    `"${wrong}" is not a proxy’s address. Give addresses or ranges with commas between, ` +
      `such as 10.0.0.2 or 172.18.0.0/16, or one of ${NAMED_RANGES.join(', ')}.`,
  );
}

export const operationsOptions: Option[] = [
  setting('--trust-proxy <addresses>', 'the proxies whose X-Forwarded-For is believed').argParser(proxies),
  setting(
    '--metrics-port <number>',
    'serve Prometheus metrics at /metrics on this port; 0 for any free one',
  ).argParser(port),
  setting(
    '--metrics-host <address>',
    'the address to serve metrics on; they have no password (default: 127.0.0.1)',
  ),
  setting('--log-format <format>', 'sentences, or a JSON object a line')
    .choices(['text', 'json'])
    .default('text'),
];
