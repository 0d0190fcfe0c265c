/** The programs that the cluster's tests run, installed if need be. */
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { canInstallPackages, findProgram, installPackages } from '../../../apps/lab/host/programs';
import { fromCondaForge } from '../conda-forge';

const KUBERNETES = '1.34.3';

export async function ensureClients(): Promise<void> {
  if (findProgram('helm') && findProgram('kubectl')) return;
  await fromCondaForge('helm', ['kubernetes-helm', `kubernetes-client=${KUBERNETES}`]);
}

/** The path of a static binary, which runs in any image. */
export async function ensureTraefik(): Promise<string> {
  return join(await fromCondaForge('traefik', ['traefik=3']), 'traefik');
}

export async function ensureNodePrograms(): Promise<void> {
  if (!canInstallPackages())
    throw new Error(
      'Starting a node takes root on Debian or Ubuntu. Otherwise name a cluster in KUBECONFIG.',
    );
  const found: Record<string, unknown> = {
    containerd: findProgram('containerd'),
    'containernetworking-plugins': existsSync('/usr/lib/cni/ptp'),
    iproute2: findProgram('ip'),
    nftables: findProgram('nft'),
    openssl: findProgram('openssl'),
    socat: findProgram('socat'),
  };
  const missing = Object.keys(found).filter((name) => !found[name]);
  if (missing.length > 0) await installPackages(missing);
  await fromCondaForge('kubelet', [`kubernetes-server=${KUBERNETES}`, 'etcd']);
}
