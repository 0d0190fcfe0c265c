/** Engines of a test's own, which change nothing in the host's configuration or network. */
import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { chmod, cp, mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { vi } from 'vitest';
import { adminPath, findProgram, installPackages, isRoot, runProgram } from '../../apps/lab/host/programs';
import { DockerDriver } from '../../apps/lab/sandboxes/docker/docker-driver';
import { askEngine } from '../../apps/lab/sandboxes/docker/engine-client';
import { LABELS } from '../../apps/lab/sandboxes/limits';
import { fromCondaForge } from './conda-forge';

const FIRST_MAPPED_ID = 500_000;
export const HOST_SECRET = 'proxy-password';

const podmanPrograms = () => fromCondaForge('podman', ['podman=5.8.2']);

async function startEngine(launch: (folder: string, address: string) => Promise<ChildProcess[]>) {
  if (!isRoot()) throw new Error('This test starts a container engine of its own, which needs root.');
  // Short, since sockets live deep under it.
  const folder = await mkdtemp('/tmp/tfg-');
  await chmod(folder, 0o711);
  const address = `unix://${folder}/engine.sock`;
  const processes = await launch(folder, address);
  const docker = await vi.waitUntil(async () => (await askEngine(address)).docker, 90_000);
  return {
    address,
    docker,
    folder,
    async close() {
      for (const { Labels } of await docker.listContainers({ all: true })) {
        const driver = new DockerDriver(docker, Labels[LABELS.installation], {});
        await driver.get(Labels[LABELS.sandbox]).destroy();
      }
      await Promise.all(processes.map((child) => child.kill() && once(child, 'exit')));
      await runProgram('umount', ['--recursive', join(folder, 'data/overlay')]).catch(() => undefined);
      await rm(folder, { recursive: true, force: true });
    },
  };
}

export function startPodman() {
  return startEngine(async (folder, address) => {
    const prefix = dirname(await podmanPrograms());
    const { stdout: limits } = await runProgram('bash', ['-c', 'echo $(ulimit -Hn) $(ulimit -Hu)']);
    const [files, processes] = limits.trim().replaceAll('unlimited', '-1').split(' ');
    await cp(join(prefix, 'etc/containers/policy.json'), join(folder, '.config/containers/policy.json'));
    const settings = join(folder, 'containers.conf');
    await writeFile(
      settings,
      `[containers]
      default_ulimits = ["nofile=${files}:${files}", "nproc=${processes}:${processes}"]
      [engine]
      cgroup_manager = "cgroupfs"
      events_logger = "file"
      conmon_path = ["${prefix}/bin/conmon"]
      runtime = "${prefix}/bin/runc"
      tmp_dir = "${folder}/tmp"
      [network]
      network_config_dir = "${folder}/networks"`,
    );
    const places = ['--root', join(folder, 'data'), '--runroot', join(folder, 'run')];
    const env = { ...process.env, HOME: folder, CONTAINERS_CONF: settings, FTP_PROXY: HOST_SECRET };
    return [spawn('podman', [...places, 'system', 'service', '--time=0', address], { env, stdio: 'ignore' })];
  });
}

/** Its builds need a bridge, so it gets a network of its own, which slirp4netns joins to the host's. */
export function startRemappingDocker() {
  return startEngine(async (folder, address) => {
    const slirp = join(await podmanPrograms(), 'slirp4netns');
    if (!findProgram('iptables')) await installPackages(['iptables']);
    await writeFile(join(folder, 'subids'), `daemon:${FIRST_MAPPED_ID}:65536\n`);
    await writeFile(join(folder, 'daemon.json'), '{ "userns-remap": "daemon", "dns": ["10.0.2.3"] }');
    const script = `
      mount --bind subids /etc/subuid; mount --bind subids /etc/subgid; touch apart
      exec dockerd --config-file "$PWD/daemon.json" --data-root "$PWD/data" --exec-root "$PWD/run" \
        --pidfile "$PWD/pid" -H ${address} >log 2>&1`;
    const env = { ...process.env, PATH: adminPath() };
    const daemon = spawn('unshare', ['--mount', '--net', 'sh', '-ec', script], { cwd: folder, env });
    await vi.waitUntil(() => readFile(join(folder, 'apart')).catch(() => false), 30_000);
    const bridge = ['--configure', '--disable-host-loopback', '--mtu=1500', String(daemon.pid), 'tap0'];
    return [daemon, spawn(slirp, bridge, { stdio: 'ignore' })];
  });
}

export type OtherEngine = Awaited<ReturnType<typeof startPodman>>;
