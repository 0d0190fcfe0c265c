/** What a real Compose makes of infra/compose.yaml. Nothing is started, since that takes an image registry. */
import { cp, mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { beforeAll, expect, onTestFinished, test } from 'vitest';
import { parse } from 'yaml';
import { packageRoot } from '../../apps/lab/host/installation';
import { canInstallPackages, findProgram, installPackages, runProgram } from '../../apps/lab/host/programs';
import { PROGRAM } from '../support/server';

const REQUIRED = { DOMAIN: 'garden.example', POSTGRES_PASSWORD: 'abc123', DOCKER_GID: '998' };
let compose = ['docker', 'compose'];

beforeAll(async () => {
  if (await runProgram('docker', ['compose', 'version']).catch(() => false)) return;
  if (!findProgram('docker-compose') && canInstallPackages()) await installPackages(['docker-compose']);
  compose = ['docker-compose'];
});

/** With the example's .env filled in, and its optional lines switched on if asked. */
async function resolved(values: Record<string, string>, optional = false) {
  const root = await mkdtemp(join(tmpdir(), 'tfgarden-compose-'));
  onTestFinished(() => rm(root, { recursive: true }));
  const cwd = join(root, 'infra');
  await cp(join(packageRoot, 'infra'), cwd, { recursive: true });
  const example = await readFile(join(cwd, '.env.example'), 'utf8');
  const filled = example.replace(/^(\w+)=$/gm, (line, name) => line + (values[name] ?? ''));
  await writeFile(join(cwd, '.env'), optional ? filled.replace(/^# (?=\w+=)/gm, '') : filled);
  const env = { PATH: process.env.PATH, HOME: process.env.HOME };
  return parse((await runProgram(compose[0], [...compose.slice(1), 'config'], { cwd, env })).stdout);
}

test.each(Object.keys(REQUIRED))('%s has no default', async (name) => {
  await expect(resolved({ ...REQUIRED, [name]: '' })).rejects.toThrow(name);
});

test('only the proxy is published, and it cannot reach the database', async () => {
  const { services, networks } = await resolved(REQUIRED);
  expect(Object.keys(services).filter((name) => services[name].ports)).toEqual(['proxy']);
  expect(Object.keys(services.proxy.networks)).toEqual(['front']);
  expect(Object.keys(services.database.networks)).toEqual(['back']);
  expect(networks.back.internal).toBe(true);
  for (const service of Object.values(services))
    expect(service).toMatchObject({ restart: 'unless-stopped', logging: { options: { 'max-size': '10m' } } });
});

test('the server trusts the proxy’s address alone, and is given only settings that it has', async () => {
  const { proxy, server } = (await resolved(REQUIRED, true)).services;
  expect(server.environment).toMatchObject({
    TFGARDEN_TRUST_PROXY: proxy.networks.front.ipv4_address,
    TFGARDEN_URL: `https://${proxy.environment.DOMAIN}`,
    DATABASE_URL: 'postgresql://tfgarden:abc123@database:5432/tfgarden',
  });
  const { stdout: help } = await runProgram(process.execPath, [PROGRAM, 'serve', '--help']);
  const given =
    Object.keys(server.environment) + (await readFile(join(packageRoot, 'infra/Dockerfile'), 'utf8'));
  const settings = (text: string) => text.match(/TFGARDEN_\w+/g);
  expect(settings(help)).toEqual(expect.arrayContaining(settings(given) ?? ['none']));
});

test('the image’s entry point refuses a data folder that another container has', async () => {
  const dockerfile = await readFile(join(packageRoot, 'infra/Dockerfile'), 'utf8');
  const [program, ...args] = JSON.parse(/^ENTRYPOINT (.*)/m.exec(dockerfile)?.[1] ?? '');
  const data = await mkdtemp(join(tmpdir(), 'tfgarden-entry-'));
  onTestFinished(() => rm(data, { recursive: true }));
  // It runs its arguments, so a second entry can come while the first lasts.
  await writeFile(join(data, 'tfgarden'), '#!/bin/sh\n"$@"\n', { mode: 0o755 });
  const env = { PATH: `${data}:${process.env.PATH}`, TFGARDEN_DATA: data };
  await runProgram(program, [...args, 'true'], { env });
  await expect(runProgram(program, [...args, program, ...args, 'true'], { env })).rejects.toMatchObject({
    stderr: expect.stringContaining('Another container'),
  });
});
