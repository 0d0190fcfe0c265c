import { networkInterfaces } from 'node:os';
import { listen } from '../../lab/http/server';
import type { Site } from '../../lab/http/site';
import { allMetrics } from '../../lab/upkeep/gauges';
import { announce } from '../../lab/operations/log';
import { serveMetrics } from '../../lab/http/metrics-server';
import { openControls } from './controls';
import type { Host } from './host';
import type { ServeOptions, Cleanups } from '../settings/serve';

function addressesOf(host: string, port: number): string[] {
  if (host !== '0.0.0.0' && host !== '::')
    return [`http://${host.includes(':') ? `[${host}]` : host}:${port}`];
  const lan = Object.values(networkInterfaces())
    .flat()
    .filter((entry) => entry?.family === 'IPv4' && !entry.internal);
  return ['localhost', ...lan.map((entry) => entry?.address)].map((address) => `http://${address}:${port}`);
}

export async function openSite(
  site: Site,
  { host, port, url, metricsPort, metricsHost = '127.0.0.1' }: ServeOptions,
  cleanups: Cleanups,
  opened: Host,
): Promise<void> {
  if (metricsPort !== undefined) {
    const registry = allMetrics(site);
    const metrics = await serveMetrics(registry, metricsHost, metricsPort);
    cleanups.push(metrics.close);
    const address = `${addressesOf(metricsHost, metrics.port)[0]}/metrics`;
    announce('metrics.listening', `Metrics are at ${address}`, { port: metrics.port });
  }

  const server = await listen(site, host, port);
  cleanups.push(server.close);
  await site.replica?.calls.assertReachable();
  const addresses = [...addressesOf(host, server.port), ...(url ? [url.origin] : [])];
  // The last is the one that others can open, if any is.
  cleanups.push(await openControls(opened, site, addresses.at(-1) ?? ''));
  announce('server.listening', `Troubleshooting Garden is at ${addresses.join(' and ')}`, {
    port: server.port,
  });
}
