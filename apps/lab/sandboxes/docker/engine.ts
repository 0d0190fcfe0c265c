import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import type Docker from 'dockerode';
import { Problem } from '../../../core/problem';
import { canInstallPackages, findProgram, isRoot, runProgram } from '../../host/programs';
import { askEngine, type Engine, notPermitted } from './engine-client';
import { privateEngine } from './engine-private';

/** An engine that answers, or the private one, which may have to be installed first. */
export type EngineChoice =
  { kind: 'running'; docker: Docker; address: string } | { kind: 'private' } | { kind: 'install' };

/** What is known about a machine on which no engine answers. */
export interface DockerSetup {
  root: boolean;
  canInstall: boolean;
  daemon: boolean;
  podman?: boolean;
  installedByUs: boolean;
  manager?: 'desktop' | 'systemd';
}

/** Connects to the engine that answers, or else to the private one, installing Docker if need be. */
export async function connectEngine({ onProgress }: { onProgress(message: string): void }): Promise<Engine> {
  const choice = await chooseEngine();
  if (choice.kind !== 'running') return privateEngine.acquire(onProgress);
  return { docker: choice.docker, address: choice.address, release: () => Promise.resolve() };
}

export async function chooseEngine(): Promise<EngineChoice> {
  const configured = process.env.DOCKER_HOST;
  if (configured === privateEngine.address && isRoot()) return { kind: 'private' };
  if (configured) return configuredEngine(configured);
  const docker = await firstAnswering(await usualSockets());
  if (docker) return docker;
  const setup = await inspectSetup();
  // Where Docker is only stopped, its sandboxes and images are still there.
  const podman = setup.daemon || setup.manager ? undefined : await firstAnswering([podmanSocket()]);
  return podman ?? chooseWithoutEngine(setup);
}

async function configuredEngine(address: string): Promise<EngineChoice> {
  const answer = await askEngine(address);
  if (answer.docker) return { kind: 'running', docker: answer.docker, address };
  if (answer.denied) throw notPermitted(address);
  throw new Problem(
    `Docker does not answer at DOCKER_HOST=${address} (${answer.reason}). ` +
      'Start that engine, or correct or unset DOCKER_HOST.',
  );
}

async function firstAnswering(sockets: string[]): Promise<EngineChoice | undefined> {
  let denied: string | undefined;
  for (const socket of sockets.filter((path) => existsSync(path))) {
    const address = `unix://${socket}`;
    const answer = await askEngine(address);
    if (answer.docker) return { kind: 'running', docker: answer.docker, address };
    if (answer.denied) denied ??= address;
  }
  if (denied) throw notPermitted(denied);
  return undefined;
}

async function usualSockets(): Promise<string[]> {
  const context = await output('docker', ['context', 'inspect', '--format', '{{.Endpoints.docker.Host}}']);
  if (context && !context.startsWith('unix://')) {
    throw new Problem(
      `The current Docker context points at ${context}. To run sandboxes there, set DOCKER_HOST=${context} ` +
        '(and DOCKER_CERT_PATH for TLS); to run them here, run `docker context use default`.',
    );
  }
  const { XDG_RUNTIME_DIR } = process.env;
  const inHome = ['.docker/run', '.docker/desktop', '.colima/default', '.orbstack/run', '.rd'];
  const folders = ['/var/run', ...(XDG_RUNTIME_DIR ? [XDG_RUNTIME_DIR] : [])];
  const sockets = [...folders, ...inHome.map((folder) => join(homedir(), folder))].map((folder) =>
    join(folder, 'docker.sock'),
  );
  return [...new Set(context ? [context.slice('unix://'.length), ...sockets] : sockets)];
}

function podmanSocket(): string {
  return join((!isRoot() && process.env.XDG_RUNTIME_DIR) || '/run', 'podman', 'podman.sock');
}

async function output(program: string, args: string[]): Promise<string | undefined> {
  const result = await runProgram(program, args, { timeout: 10_000 }).catch(() => undefined);
  return result?.stdout.trim();
}

async function inspectSetup(): Promise<DockerSetup> {
  const desktops = ['/Applications/Docker.app', '/opt/docker-desktop', '/mnt/c/Program Files/Docker/Docker'];
  let manager: DockerSetup['manager'];
  if (desktops.some((folder) => existsSync(folder))) manager = 'desktop';
  else if (existsSync('/run/systemd/system') && (await output('systemctl', ['cat', 'docker.service']))) {
    manager = 'systemd';
  }
  return {
    root: isRoot(),
    canInstall: canInstallPackages(),
    daemon: findProgram('dockerd') !== undefined,
    podman: findProgram('podman') !== undefined,
    installedByUs: existsSync(privateEngine.installedMarker),
    manager,
  };
}

export function chooseWithoutEngine(setup: DockerSetup): EngineChoice {
  const stopped = (fix: string): Problem => new Problem(`Docker is installed but stopped. ${fix}`);
  if (setup.root && setup.daemon && (setup.installedByUs || !setup.manager)) return { kind: 'private' };
  if (setup.manager === 'desktop') {
    throw stopped('Start Docker Desktop; on WSL, also turn on its integration with this distribution.');
  }
  if (setup.manager === 'systemd') throw stopped('Start it with `sudo systemctl start docker`.');
  if (setup.daemon) throw stopped('Start it with `sudo service docker start`.');
  if (setup.canInstall) return { kind: 'install' };
  if (setup.podman)
    throw new Problem(
      `Podman is installed, but does not answer. Run \`systemctl ${setup.root ? '' : '--user '}start podman.socket\` ` +
        '(on macOS, `podman machine start`), or set DOCKER_HOST to its socket.',
    );
  throw new Problem(
    'Docker is missing. Install Docker Desktop or Docker Engine from https://docs.docker.com/get-docker/ ' +
      '(on Debian or Ubuntu: `sudo apt-get install docker.io`), or set DOCKER_HOST to an engine that runs.',
  );
}
