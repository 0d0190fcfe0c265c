/** What a test in tests/kubernetes does with the cluster that cluster/setup.ts put in KUBECONFIG. */
import { randomBytes } from 'node:crypto';
import { inject } from 'vitest';
import { runProgram } from '../../apps/lab/host/programs';
import { nodeFolder } from './cluster/images';
import { ENFORCED } from './cluster/policies';
import type { StackName } from '../../apps/core/stacks/stacks';
import type { Images } from '../../apps/lab/sandboxes/driver';

/** The sandbox images, as a Pod names them. */
export function clusterImages(): Record<StackName, Images> {
  return inject('clusterImages');
}

export async function kubectl(...args: string[]): Promise<string> {
  return (await runProgram('kubectl', args, { maxBuffer: Infinity })).stdout;
}

export async function apply(namespace: string, ...items: object[]): Promise<void> {
  const running = runProgram('kubectl', ['apply', '--namespace', namespace, '--filename', '-']);
  running.child.stdin?.end(JSON.stringify({ apiVersion: 'v1', kind: 'List', items }));
  await running;
}

/** As a drain does. */
export async function evict(namespace: string, name: string): Promise<void> {
  const path = `/api/v1/namespaces/${namespace}/pods/${name}/eviction`;
  const running = runProgram('kubectl', ['create', '--raw', path, '--filename', '-']);
  running.child.stdin?.end(JSON.stringify({ apiVersion: 'policy/v1', kind: 'Eviction', metadata: { name } }));
  await running;
}

const DENY_ALL = {
  apiVersion: 'networking.k8s.io/v1',
  kind: 'NetworkPolicy',
  metadata: { name: 'deny-all' },
  spec: { podSelector: {}, policyTypes: ['Ingress', 'Egress'] },
};

/**
 * Off, the namespace's policies are still listed, and do nothing. Only our own node can do that, so on another
 * cluster they are undone by one that allows everything.
 */
export async function setEnforcement(namespace: string, on: boolean): Promise<void> {
  const spec = { ...DENY_ALL.spec, ingress: [{}], egress: [{}] };
  if (nodeFolder()) await kubectl('label', '--overwrite', 'namespace', namespace, `${ENFORCED}=${on}`);
  else if (on) await kubectl('delete', '-n', namespace, '--ignore-not-found', 'networkpolicy/allow-all');
  else await apply(namespace, { ...DENY_ALL, metadata: { name: 'allow-all' }, spec });
}

/** A namespace of the test's own at the restricted level, with a deny-all policy unless it is `open`. */
export async function createNamespace({ open = false } = {}): Promise<{
  name: string;
  close(): Promise<void>;
}> {
  const name = `tfgarden-test-${randomBytes(4).toString('hex')}`;
  await kubectl('create', 'namespace', name);
  await kubectl('label', 'namespace', name, 'pod-security.kubernetes.io/enforce=restricted');
  if (!open) await apply(name, DENY_ALL);
  await kubectl('wait', '--namespace', name, '--for=create', 'serviceaccount/default');
  return { name, close: async () => void (await kubectl('delete', 'namespace', name, '--wait=false')) };
}
