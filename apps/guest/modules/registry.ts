/**
 * `registry PID` serves the lesson's modules by the registry protocol until that process ends, and prints the path
 * of a CLI configuration that points at it. Each command has a port of its own, bound before it is named, so nothing
 * else on the sandbox's shared loopback can answer in its place.
 */
import { once } from 'node:events';
import { closeSync, readFileSync, rmSync, writeFileSync, writeSync } from 'node:fs';
import { createServer, type RequestListener } from 'node:http';
import type { AddressInfo } from 'node:net';
import { setTimeout as delay } from 'node:timers/promises';
import { attempt, uniq } from 'es-toolkit';
import { versionsOf } from '../../core/modules/package';
import { PUBLIC_REGISTRIES, registryAddress, registryHost } from '../../core/modules/source';
import { HOME, SCRATCH } from '../../core/sandbox-paths';
import { statOf } from '../proc';
import { type Stored, storedPackages } from './store';

const POLL_MS = 100;
const ROUTE = /^\/((?:[^/]+\/){3}[^/]+)\/(?:versions|([^/]+)\/(download|module\.tar\.gz))(?:\?|$)/;

function serving(packages: Stored[]): RequestListener {
  return ({ url = '' }, response) => {
    const [, path = '', version, wanted] = ROUTE.exec(url) ?? [];
    const held = versionsOf(packages, { kind: 'registry', address: registryAddress(path) ?? '' });
    const found = held.find((one) => version === undefined || one.version === version);
    if (!found) response.writeHead(404).end('{"errors":["Not Found"]}');
    else if (wanted === 'download') response.writeHead(204, { 'X-Terraform-Get': './module.tar.gz' }).end();
    else if (wanted) response.end(readFileSync(found.archive));
    else response.end(JSON.stringify({ modules: [{ versions: held.map(({ version }) => ({ version })) }] }));
  };
}

/** The one that the command would have had, and then the hosts. */
function configuration(packages: Stored[], port: number): string {
  const [, own] = attempt(() =>
    readFileSync(process.env.TF_CLI_CONFIG_FILE || `${HOME}/.terraformrc`, 'utf8'),
  );
  const hosts = uniq([
    ...Object.values(PUBLIC_REGISTRIES),
    ...packages.flatMap(({ kind, address }) => (kind === 'registry' && registryHost(address)) || []),
  ]);
  const blocks = hosts.map(
    (host) => `host "${host}" {\n  services = { "modules.v1" = "http://127.0.0.1:${port}/${host}/" }\n}\n`,
  );
  return [own ?? '', ...blocks].join('\n');
}

export async function main([pid = '']: string[]): Promise<void> {
  const packages = storedPackages();
  const server = createServer(serving(packages)).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const file = `${SCRATCH}/registry-${process.pid}.tfrc`;
  writeFileSync(file, configuration(packages, (server.address() as AddressInfo).port));
  writeSync(1, file);
  // The launcher reads until both are closed.
  [1, 2].forEach(closeSync);
  while ((attempt(() => statOf(pid))[1]?.state ?? 'Z') !== 'Z') await delay(POLL_MS);
  rmSync(file, { force: true });
  process.exit();
}
