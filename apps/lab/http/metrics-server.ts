import { once } from 'node:events';
import type { AddressInfo } from 'node:net';
import type { Registry } from 'prom-client';
import { messageOf, Problem } from '../../core/problem';
import { boundedServer } from './bounded-server';
import { logFailure } from '../operations/log';

/** On a listener of its own, so that no proxy in front of the site can make them public by mistake. */
export async function serveMetrics(
  registry: Registry,
  host: string,
  port: number,
): Promise<{ port: number; close(): void }> {
  const server = boundedServer(({ url = '' }, response) => {
    if (url.split('?')[0] !== '/metrics') return void response.writeHead(404).end('Only /metrics is here.\n');
    registry.metrics().then(
      (text) => response.writeHead(200, { 'content-type': registry.contentType }).end(text),
      (error: unknown) => {
        logFailure(`The metrics could not be gathered: ${messageOf(error)}`);
        response.writeHead(500).end();
      },
    );
  });
  await once(server.listen(port, host), 'listening').catch((error: unknown) => {
    throw new Problem(
      `Cannot serve metrics on ${host}, port ${port} (${messageOf(error)}). ` +
        'Choose another --metrics-port or --metrics-host.',
    );
  });
  return {
    port: (server.address() as AddressInfo).port,
    close: () => server.close().closeAllConnections(),
  };
}
