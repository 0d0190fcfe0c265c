import { sample } from 'es-toolkit';
import { messageOf, Problem } from '../../../core/problem';
import { outages, PING_TIMEOUT_MS } from '../../host/outages';
import { assertRuntimeWorks } from '../runtime';
import { logLine } from '../../operations/log';
import { NoRoom, type Sandbox, type SandboxDriver } from '../driver';
import { LABELS } from '../limits';
import type { Platform } from '../platform';
import { Cluster, loadCredentials, Refusal } from './cluster';
import { EgressProbe, unproven } from './egress';
import { type DriverSettings, KubernetesDriver } from './kubernetes-driver';
import { SANDBOX_LABEL } from './pod-spec';
import { gapIn } from './policies';
import { ProcessLimits } from './process-limit';
import { coresFor, sizingFor } from './sizing';

export interface ClusterSettings extends Omit<DriverSettings, 'snapshotBytes' | 'vet'> {
  namespace: string;
  images: SandboxDriver['images'];
  /** The whole site's. */
  capacity: number;
  /** Where our own listener is. Only an operator's override leaves it out. */
  probe?: { address: string; port?: number };
}

/** Reads a Pod that does not exist, which takes the API server, its store and our credentials. */
async function ping(cluster: Cluster): Promise<void> {
  await cluster.readPod('tfgarden-ping', PING_TIMEOUT_MS).catch((error: Error) => {
    // One that sheds load is there.
    if (error instanceof Refusal && error.status === 429) return;
    throw error.name === 'AbortError' ? new Error(`no reply in ${PING_TIMEOUT_MS / 1000} s`) : error;
  });
}

/** Reports on the API server, until the returned function is called. */
export function watchCluster(cluster: Cluster): () => Promise<void> {
  outages.engineName = 'Kubernetes';
  return outages.watchEngine(() => ping(cluster));
}

async function assertPoliciesDeny(cluster: Cluster, installation: string): Promise<void> {
  const labels = { ...SANDBOX_LABEL, [LABELS.installation]: installation, [LABELS.sandbox]: '' };
  const policies = await cluster.networkPolicies().catch((error: unknown) => {
    throw unproven(`the policies cannot be read. ${messageOf(error)}.`);
  });
  const gap = gapIn(policies, labels);
  if (gap) throw unproven(`in the namespace ${cluster.namespace}, ${gap}.`);
}

async function warnOfGroupKills(sandbox: Sandbox): Promise<void> {
  // Only cgroup v2 has the file.
  const { stdout } = await sandbox.exec('checker', ['cat', '/sys/fs/cgroup/memory.oom.group']);
  if (String(stdout).trim() !== '1') return;
  logLine(
    'warn',
    'host.warning',
    'A program that runs out of memory will end its whole sandbox, with the work since the last save. ' +
      'Set singleProcessOOMKill on the kubelets.',
  );
}

export function kubernetesPlatform(settings: ClusterSettings): Platform {
  const { namespace, images, capacity, runtimeClass } = settings;
  const cluster = new Cluster(loadCredentials(), namespace);
  let probe: EgressProbe | undefined;
  let driver: KubernetesDriver | undefined;
  return {
    identity: async () => ({ '--driver': 'kubernetes', '--namespace': namespace }),
    cores: async () => coresFor(capacity),
    sizing: async () => sizingFor(capacity),
    folders: async () => [],
    async assertFit({ onWarning }) {
      await ping(cluster).catch((error: unknown) => {
        throw new Problem(`The Pods of the namespace ${namespace} cannot be read. ${messageOf(error)}`);
      });
      if (!settings.probe)
        onWarning('With --allow-egress, a learner may reach whatever the cluster lets a Pod reach.');
    },
    watch: () => watchCluster(cluster),
    async openDriver({ installation, snapshotBytes }) {
      if (settings.probe) {
        probe = await EgressProbe.open(settings.probe.address, settings.probe.port);
        await probe.assertListening();
        await assertPoliciesDeny(cluster, installation.id);
      }
      // Under a runtime with a kernel of its own, a sandbox's processes are not the node's, and counting them shows nothing.
      const processLimits = runtimeClass ? undefined : new ProcessLimits();
      const vet = async (sandbox: Sandbox, node: string): Promise<void> => {
        await probe?.untilCutOff(sandbox);
        await processLimits?.assertOn(node, sandbox);
      };
      driver = new KubernetesDriver(cluster, installation.id, images, { ...settings, snapshotBytes, vet });
      return driver;
    },
    async assertSandboxesFit(throwaways, onProgress) {
      const examine = async (sandbox: Sandbox): Promise<void> => {
        await warnOfGroupKills(sandbox);
        if (!probe) return;
        await probe.prove(sandbox);
        logLine('info', 'egress.proved', 'A sandbox cannot reach this server’s own listener.');
      };
      onProgress(probe ? 'Proving that a sandbox has no network' : 'Trying a sandbox');
      try {
        await throwaways.use(examine);
      } catch (error) {
        // Only a server can free a cluster that is full of sandboxes, so one of those must do.
        const running =
          error instanceof NoRoom && sample((await driver?.list())?.filter(({ whole }) => whole) ?? []);
        if (!running || !driver) throw error;
        return examine(driver.get(running.id));
      }
      if (!runtimeClass) return;
      onProgress(`Trying a sandbox under the runtime ${runtimeClass}`);
      await assertRuntimeWorks(runtimeClass, throwaways, '`kubectl get runtimeclass` lists the cluster’s.');
    },
    // The kubelet removes the images that no Pod uses.
    pruneImages: async () => 0,
    async release() {
      driver?.close();
      probe?.close();
    },
  };
}
