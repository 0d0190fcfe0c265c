import { mkdtemp, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import type Docker from 'dockerode';
import { vi } from 'vitest';
import { packageRoot } from '../../apps/lab/host/installation';
import { holdersOf } from '../../apps/lab/host/holds';
import { isRoot } from '../../apps/lab/host/programs';
import { openChannel } from '../../apps/lab/sandboxes/docker/channel';
import { PrivateEngine } from '../../apps/lab/sandboxes/docker/engine-private';
import { readContexts } from '../../apps/lab/sandboxes/docker/image-context';
import { findImage } from '../../apps/lab/sandboxes/docker/image-tags';
import { openTestInstallation } from './lab';

/** Most of the workspace image is providers, which the lessons of these tests do not use. */
const LEFT_OUT = ['./proc/*', './sys/*', './dev/*', './opt/tfgarden/mirror/*', './opt/tfgarden/libexec/tofu'];

/** A flat copy with the same labels, so that the server takes it for the image and builds nothing. */
async function copyImage(from: Docker, installation: string, id: string, to: Docker, name: string) {
  const { Env, Cmd, User, WorkingDir, Labels } = (await from.getImage(id).inspect()).Config;
  const source = await from.createContainer({
    Image: id,
    User: '0',
    Cmd: ['sleep', 'infinity'],
    Labels: { 'tfgarden.installation': installation },
    HostConfig: { NetworkMode: 'none' },
  });
  await source.start();
  const excluded = LEFT_OUT.map((path) => `--exclude=${path}`);
  const tar = await openChannel(source, ['tar', '-c', '-C', '/', ...excluded, '.']);
  tar.stderr.resume();
  const assign = ([key, value]: string[]) => `${key}=${JSON.stringify(value)}`;
  const changes = [
    `ENV ${Env.map((entry) => assign(entry.split(/=(.*)/s))).join(' ')}`,
    `LABEL ${Object.entries(Labels).map(assign).join(' ')}`,
    `USER ${User}`,
    `WORKDIR ${WorkingDir}`,
    `CMD ${JSON.stringify(Cmd)}`,
  ].join('\n');
  const reply = await text(
    await to.importImage(tar.stdout, { repo: `tfgarden-copy/${name}`, tag: 'flat', changes }),
  );
  if (!reply.includes('sha256:')) throw new Error(`The ${name} image was not copied: ${reply}`);
}

/** An engine of the test's own, with the sandbox images, which the test may stop and kill. */
export async function startSecondEngine() {
  if (!isRoot()) throw new Error('This test starts a Docker engine of its own, which needs root.');
  // Short, since sockets live deep under it.
  const folder = await mkdtemp('/tmp/tfg-');
  const daemons = () => holdersOf(join(folder, 'run', 'daemon'));
  const own = new PrivateEngine(join(folder, 'state'), join(folder, 'run'));
  const engine = await own.acquire(() => undefined);
  const close = async () => {
    await engine.release();
    await own.erase();
    await rm(folder, { recursive: true, force: true });
  };

  const usual = await openTestInstallation();
  try {
    const contexts = (await readContexts(packageRoot))['terraform-1.9'];
    const copies = (['workspace', 'cloud'] as const).map(async (name) => {
      const id = String(await findImage(usual.docker, contexts[name]));
      await copyImage(usual.docker, usual.installation.id, id, engine.docker, name);
    });
    await Promise.all(copies);
  } catch (error) {
    await close();
    throw error;
  } finally {
    await usual.close();
  }

  const signal = (name: NodeJS.Signals) => daemons().forEach((pid) => process.kill(pid, name));
  return {
    engine,
    daemons,
    signal,
    async stop(name: NodeJS.Signals) {
      signal(name);
      await vi.waitUntil(() => daemons().length === 0, 120_000);
    },
    start: () => engine.revive?.(),
    close,
  };
}

export type SecondEngine = Awaited<ReturnType<typeof startSecondEngine>>;
