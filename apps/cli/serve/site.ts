import { networkInterfaces } from 'node:os';
import pLimit from 'p-limit';
import { listen } from '../../lab/http/server';
import type { Site } from '../../lab/http/site';
import { type LessonChange, reload } from '../../lab/lessons/reload';
import { announce, logLine } from '../../lab/operations/log';
import { allMetrics } from '../../lab/upkeep/gauges';
import type { ImageWatch } from '../../lab/upkeep/image-watch';
import { serveMetrics } from '../../lab/http/metrics-server';
import { accountControls, offerControls } from '../control';
import type { ServeOptions, Cleanups } from '../settings/serve';

function addressesOf(host: string, port: number): string[] {
  if (host !== '0.0.0.0' && host !== '::')
    return [`http://${host.includes(':') ? `[${host}]` : host}:${port}`];
  const lan = Object.values(networkInterfaces())
    .flat()
    .filter((entry) => entry?.family === 'IPv4' && !entry.internal);
  return ['localhost', ...lan.map((entry) => entry?.address)].map((address) => `http://${address}:${port}`);
}

/** Returns the way to stop. */
function openControls(
  dataDir: string,
  { accounts, catalog, lab, replica }: Site,
  images: ImageWatch,
  origin: string,
): Promise<() => Promise<void>> {
  const inTurn = pLimit(1);
  const reloadLessons = async (): Promise<LessonChange[]> => {
    const changes = await reload(catalog, async (bundle) => (await lab).prepared.get(bundle));
    for (const { slug, change } of changes)
      if (change !== 'unchanged') logLine('info', 'lesson.reloaded', `The lesson ${slug} was ${change}.`);
    await images.look();
    return changes;
  };
  if (replica) replica.calls.answers.reload = () => inTurn(reloadLessons);
  return offerControls(dataDir, {
    ...accountControls(accounts, origin),
    async reload() {
      const changes = await inTurn(reloadLessons);
      await replica?.calls.ask('reload');
      return changes;
    },
  });
}

export async function openSite(
  site: Site,
  images: ImageWatch,
  { host, port, url, metricsPort, metricsHost = '127.0.0.1' }: ServeOptions,
  cleanups: Cleanups,
  dataDir: string,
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
  cleanups.push(await openControls(dataDir, site, images, addresses.at(-1) ?? ''));
  announce('server.listening', `Troubleshooting Garden is at ${addresses.join(' and ')}`, {
    port: server.port,
  });
}
