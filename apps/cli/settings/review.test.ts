import { Command } from 'commander';
import { expect, test } from 'vitest';
import { serveFlags, type ServeOptions } from './serve';
import { reviewSettings } from './review';

function review(options: Partial<ServeOptions>, env = {}) {
  const all = { host: '127.0.0.1', port: 3000, idleMinutes: 45, saveMinutes: 3, ...options } as ServeOptions;
  return reviewSettings(all, env).map(({ level, message }) => `${level}: ${message}`);
}

function parse(...args: string[]) {
  const command = new Command().exitOverride().configureOutput({ writeErr: () => undefined });
  for (const option of serveFlags) command.addOption(option);
  return command.parse(args, { from: 'user' }).opts();
}

const url = new URL('https://garden.example.org');

test('a sound set-up hears nothing', () => {
  const env = { TFGARDEN_LOG_FORMAT: 'json', TFGARDEN_WATCH: '0', DATABASE_URL: 'postgres://a:b%2F@db/c' };
  expect(review({ url, trustProxy: ['loopback'], metricsPort: 9464 }, env)).toEqual([]);
  expect(review({ port: 0, metricsPort: 0 }, { DATABASE_URL: '' })).toEqual([]);
});

test.each([
  [{}, { TFGARDEN_METRIC_PORT: '1' }, /^warning: TFGARDEN_METRIC_PORT .* mean TFGARDEN_METRICS_PORT\?$/],
  [{}, { tfgarden_log_format: 'json' }, /^warning: .* mean TFGARDEN_LOG_FORMAT\?$/],
  [{}, { TFGARDEN_DATABASE_URL: 'postgres://a:hunter2@b/c' }, /^warning: .* mean DATABASE_URL\?$/],
  [{}, { TFGARDEN_ZEBRA: '1' }, /^warning: TFGARDEN_ZEBRA .*--help/],
  [{}, { TFGARDEN_WATCH: 'ture' }, /^warning: TFGARDEN_WATCH/],
  [{}, { DATABASE_URL: 'postgres://a:hunter2@b/c?sslmode=require' }, /^warning: .*any certificate/],
  [{}, { DATABASE_URL: 'mysql://a:hunter2@b/c' }, /^problem: DATABASE_URL must/],
  [{}, { DATABASE_URL: 'postgres://a:hunter2#x@b/c' }, /^problem: .*%23/],
  [
    { replicaUrl: 'http://a:1' },
    { DATABASE_URL: 'postgres://a:hunter2@b/c?application_name=x', TFGARDEN_SECRET: 'x'.repeat(32) },
    /^problem: Remove application_name/,
  ],
  [{ metricsPort: 3000 }, {}, /^problem: --metrics-port and --port/],
  [{ metricsHost: '0.0.0.0' }, {}, /^warning: --metrics-host/],
  [{ storageMb: 10, snapshotMb: 32 }, {}, /^warning: --storage-mb/],
  [{ idleMinutes: 600, lifeMinutes: 240 }, {}, /^warning: --life-minutes/],
  [{ url }, {}, /^warning: .*--trust-proxy/],
  [{ url, trustProxy: ['loopback'], watch: true }, {}, /^warning: --watch/],
])('%j with %j is named', (options, env, said) => {
  expect(review(options, env)).toEqual([expect.stringMatching(said)]);
  expect(review(options, env).join()).not.toContain('hunter2');
});

test('proxies are addresses, ranges or names of ranges', () => {
  const proxies = ['10.0.0.2', '172.18.0.0/16', 'fd00::/64', 'loopback'];
  expect(parse('--trust-proxy', proxies.join(', ')).trustProxy).toEqual(proxies);
  for (const wrong of ['true', '1', 'caddy', '0.0.0.0/0', '10.0.0.0/33'])
    expect(() => parse('--trust-proxy', wrong)).toThrow(`"${wrong}" is not a proxy’s address`);
});
