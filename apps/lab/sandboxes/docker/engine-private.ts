import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { mkdir, open, readFile, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type Docker from 'dockerode';
import { Problem } from '../../../core/problem';
import { holdersOf, takeHold, takeLock } from '../../host/holds';
import { adminPath, findProgram, installPackages, runProgram } from '../../host/programs';
import { LABELS } from '../limits';
import { askEngine, type Engine } from './engine-client';

const START_TIMEOUT_MS = 90_000;
const STOP_TIMEOUT_MS = 45_000;
/** Sandboxes have loopback only, so the engine leaves the host's network alone. */
const NO_NETWORK = [
  '--bridge=none',
  '--iptables=false',
  '--ip6tables=false',
  '--ip-forward=false',
  '--ip-masq=false',
];

/** Those that a server left running hold work that may not be saved. */
async function runsSandboxes(docker: Docker): Promise<boolean> {
  const options = { filters: { label: [LABELS.sandbox] }, abortSignal: AbortSignal.timeout(STOP_TIMEOUT_MS) };
  return (await docker.listContainers(options).catch(() => [])).length > 0;
}

/**
 * A dockerd of our own, shared by every process on the machine: the first starts it, and the last
 * stops it unless a sandbox still runs.
 */
export class PrivateEngine {
  readonly address: string;
  readonly dataRoot: string;
  readonly installedMarker: string;
  private readonly users: string;
  private readonly daemon: string;

  /** `runDir` must be short, since sockets live deep under it. */
  constructor(
    private readonly stateDir: string,
    private readonly runDir: string,
  ) {
    this.address = `unix://${join(runDir, 'docker.sock')}`;
    this.dataRoot = join(stateDir, 'data');
    this.installedMarker = join(stateDir, 'installed-docker');
    this.users = join(runDir, 'users');
    this.daemon = join(runDir, 'daemon');
  }

  acquire(onProgress: (message: string) => void): Promise<Engine> {
    const onBusy = (pid: number): void =>
      onProgress(`Waiting for process ${pid}, which is starting or stopping the private Docker engine`);
    return this.alone(async () => {
      await mkdir(this.stateDir, { recursive: true, mode: 0o700 });
      if (!findProgram('dockerd')) await this.install(onProgress);
      const docker = (await askEngine(this.address)).docker ?? (await this.start(onProgress));
      const endHold = takeHold(this.users);
      const release = async (): Promise<void> => {
        endHold();
        await this.whenUnused(async () => {
          if (!(await runsSandboxes(docker))) await this.stop();
        });
      };
      return { docker, address: this.address, release, revive: () => this.revive(onProgress) };
    }, onBusy);
  }

  /** Deletes the engine's data, unless some process is using it. */
  erase(): Promise<boolean> {
    return this.whenUnused(async () => {
      await this.stop();
      // An engine that was killed leaves its data folder mounted on itself.
      await runProgram('umount', ['--recursive', this.dataRoot]).catch(() => undefined);
      await rm(this.dataRoot, { recursive: true, force: true });
    });
  }

  /** One that is only slow is left alone, since a restart would end every sandbox in it. */
  private async revive(onProgress: (message: string) => void): Promise<void> {
    if (holdersOf(this.daemon).length > 0) return;
    await this.alone(async () => {
      if (holdersOf(this.daemon).length === 0 && !(await askEngine(this.address)).docker)
        await this.start(onProgress);
    });
  }

  private whenUnused(work: () => Promise<void>): Promise<boolean> {
    return this.alone(async () => holdersOf(this.users).length === 0 && work().then(() => true));
  }

  private async alone<T>(work: () => Promise<T>, onBusy?: (pid: number) => void): Promise<T> {
    const unlock = await takeLock(join(this.runDir, 'lock'), onBusy);
    return work().finally(unlock);
  }

  private async install(onProgress: (message: string) => void): Promise<void> {
    onProgress('No Docker engine is installed. Installing docker.io with apt, to run a private one');
    await writeFile(this.installedMarker, '');
    // Where the kernel has AppArmor on, the engine starts no container without its parser.
    const appArmor = existsSync('/sys/kernel/security/apparmor') ? ['apparmor'] : [];
    await installPackages(['docker.io', ...appArmor]);
  }

  private async start(onProgress: (message: string) => void): Promise<Docker> {
    onProgress(`Starting a private Docker engine, with its data in ${this.dataRoot}`);
    await this.stop();
    const config = join(this.runDir, 'daemon.json');
    const pidFile = join(this.runDir, 'docker.pid');
    const execRoot = join(this.runDir, 'exec');
    const logFile = join(this.stateDir, 'dockerd.log');
    // After a kill these may name a pid that now belongs to something else.
    for (const stale of [pidFile, join(execRoot, 'containerd', 'containerd.pid')])
      await rm(stale, { force: true });
    await writeFile(config, '{}\n');

    const paths = ['--config-file', config, '--data-root', this.dataRoot, '--exec-root', execRoot];
    const log = await open(logFile, 'w');
    // Detached, so that Ctrl-C leaves it up while sandboxes are saved and removed.
    const child = spawn('dockerd', [...paths, '--pidfile', pidFile, '-H', this.address, ...NO_NETWORK], {
      cwd: '/',
      detached: true,
      env: { ...process.env, PATH: adminPath() },
      stdio: ['ignore', log.fd, log.fd],
    });
    await once(child, 'spawn');
    takeHold(this.daemon, child.pid);
    child.unref();
    await log.close();

    const deadline = Date.now() + START_TIMEOUT_MS;
    while (holdersOf(this.daemon).length > 0 && Date.now() < deadline) {
      const { docker } = await askEngine(this.address);
      if (docker) return docker;
      await sleep(100);
    }
    await this.stop();
    const lastLines = (await readFile(logFile, 'utf8')).trim().split('\n').slice(-5).join('\n');
    throw new Problem(
      'The private Docker engine did not start. Inside a container it needs --privileged; otherwise set ' +
        `DOCKER_HOST to an engine that runs. The end of ${logFile}:\n${lastLines}`,
    );
  }

  private async stop(): Promise<void> {
    this.signal('SIGTERM');
    const deadline = Date.now() + STOP_TIMEOUT_MS;
    while (holdersOf(this.daemon).length > 0) {
      if (Date.now() > deadline) this.signal('SIGKILL');
      await sleep(50);
    }
  }

  private signal(name: NodeJS.Signals): void {
    for (const pid of holdersOf(this.daemon)) {
      try {
        process.kill(pid, name);
      } catch (error) {
        if ((error as NodeJS.ErrnoException).code !== 'ESRCH') throw error;
      }
    }
  }
}

export const privateEngine = new PrivateEngine('/var/lib/tfgarden-engine', '/run/tfgarden-engine');
