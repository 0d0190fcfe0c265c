/** The chart, installed in a namespace of its own with PostgreSQL and an ingress controller. */
import { randomBytes } from 'node:crypto';
import { join } from 'node:path';
import { packageRoot } from '../../../apps/lab/host/installation';
import { runProgram } from '../../../apps/lab/host/programs';
import { omit } from 'es-toolkit';
import { apply, clusterImages, createNamespace, kubectl } from '../cluster';
import { freePort } from '../postgres';
import { runIngressController, runPostgres } from './around';
import { loadSiteImages } from './site-images';

export const CHART = join(packageRoot, 'infra', 'chart');
/** The name that an operator is likeliest to give, and whose Service could set TFGARDEN_PORT. */
export const RELEASE = 'tfgarden';

export async function helm(args: string[], values: object): Promise<string> {
  const running = runProgram('helm', [...args, '--values', '-']);
  running.child.stdin?.end(JSON.stringify(values));
  return (await running).stdout;
}

export interface ClusterSite {
  url: string;
  namespace: string;
  /** The sandboxes' namespace. */
  sandboxes: string;
  /** Upgrades the release with these values over the present ones, and does not wait. */
  change(values: object): Promise<unknown>;
  /** Until only servers of the last change are left, and all are ready. */
  rolledOut(): Promise<void>;
  /** The servers' Pods, as `pod/NAME`. */
  servers(): Promise<string[]>;
  close(): Promise<void>;
}

/** It has no servers until `change` asks for some. */
export async function installSite(values: object): Promise<ClusterSite> {
  const { server, around } = await loadSiteImages();
  const { name: namespace, close: removeNamespace } = await createNamespace({ open: true });
  const sandboxes = `${namespace}-sandboxes`;
  const port = await freePort();
  const url = `http://localhost:${port}`;
  let ingress: Awaited<ReturnType<typeof runIngressController>> | undefined;

  async function close(): Promise<void> {
    ingress?.close();
    await runProgram('helm', ['uninstall', RELEASE, '-n', namespace, '--ignore-not-found']);
    await kubectl('delete', 'namespace', sandboxes, '--ignore-not-found', '--wait=false');
    await removeNamespace();
  }
  const servers = async (): Promise<string[]> =>
    (await kubectl('-n', namespace, 'get', 'pods', '-l', 'app.kubernetes.io/name=tfgarden', '-o', 'name'))
      .split('\n')
      .filter(Boolean);

  try {
    const stringData = {
      DATABASE_URL: await runPostgres(namespace, around),
      TFGARDEN_SECRET: randomBytes(32).toString('hex'),
    };
    await apply(namespace, { apiVersion: 'v1', kind: 'Secret', metadata: { name: 'tfgarden' }, stringData });
    ingress = await runIngressController(namespace, around, port);
    await helm(['install', RELEASE, CHART, '-n', namespace], {
      images: {
        ...clusterImages()['terraform-1.9'],
        server,
        stacks: omit(clusterImages(), ['terraform-1.9']),
      },
      url,
      trustProxy: ingress.address,
      ingress: { from: [{ ipBlock: { cidr: `${ingress.address}/32` } }] },
      server: { replicas: 0, resources: { requests: { cpu: '50m' } } },
      sandboxes: { namespace: sandboxes },
      ...values,
    });
  } catch (error) {
    await close();
    throw error;
  }
  return {
    url,
    namespace,
    sandboxes,
    servers,
    close,
    change: (changed) => helm(['upgrade', RELEASE, CHART, '-n', namespace, '--reuse-values'], changed),
    async rolledOut() {
      await kubectl('-n', namespace, 'rollout', 'status', `deployment/${RELEASE}`, '--timeout=240s');
      const ending = '--output=jsonpath={.items[?(@.metadata.deletionTimestamp)].metadata.name}';
      for (const pod of (await kubectl('-n', namespace, 'get', 'pods', ending)).split(' ').filter(Boolean))
        await kubectl('-n', namespace, 'wait', '--for=delete', '--timeout=60s', `pod/${pod}`);
    },
  };
}
