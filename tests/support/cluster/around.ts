/** What an operator brings to the chart, as Pods of a test's namespace. */
import { type ChildProcess, spawn } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { apply, kubectl } from '../cluster';

const RBAC = 'rbac.authorization.k8s.io';

/** Returns its address, since our own node has no DNS. */
async function runPod(
  namespace: string,
  name: string,
  image: string,
  port: number,
  command: string[],
): Promise<string> {
  const securityContext = {
    runAsNonRoot: true,
    allowPrivilegeEscalation: false,
    capabilities: { drop: ['ALL'] },
    seccompProfile: { type: 'RuntimeDefault' },
  };
  const readinessProbe = { tcpSocket: { port }, periodSeconds: 1 };
  await apply(namespace, {
    apiVersion: 'v1',
    kind: 'Pod',
    metadata: { name },
    spec: {
      terminationGracePeriodSeconds: 1,
      containers: [{ name, image, command, securityContext, readinessProbe }],
    },
  });
  await kubectl('-n', namespace, 'wait', '--for=condition=Ready', '--timeout=180s', `pod/${name}`);
  return kubectl('-n', namespace, 'get', `pod/${name}`, '--output=jsonpath={.status.podIP}');
}

/** Returns its URL. */
export async function runPostgres(namespace: string, image: string): Promise<string> {
  const password = randomBytes(12).toString('hex');
  const script = `initdb -D /tmp/data -U garden -E UTF8 --no-sync --auth=scram-sha-256 --pwfile=<(echo ${password})
    echo 'host all all all scram-sha-256' >> /tmp/data/pg_hba.conf
    exec postgres -D /tmp/data -h '*' -k ''`;
  const address = await runPod(namespace, 'postgres', image, 5432, ['bash', '-ec', script]);
  return `postgresql://garden:${password}@${address}:5432/postgres?sslmode=disable`;
}

/** Traefik, for this namespace's Ingresses alone, on `port` of this machine's loopback. */
export async function runIngressController(
  namespace: string,
  image: string,
  port: number,
): Promise<{ address: string; close(): void }> {
  const metadata = { name: 'traefik' };
  const rule = {
    apiGroups: ['', 'discovery.k8s.io', 'networking.k8s.io'],
    resources: ['services', 'secrets', 'endpointslices', 'ingresses'],
    verbs: ['get', 'list', 'watch'],
  };
  await apply(
    namespace,
    { apiVersion: `${RBAC}/v1`, kind: 'Role', metadata, rules: [rule] },
    {
      apiVersion: `${RBAC}/v1`,
      kind: 'RoleBinding',
      metadata,
      roleRef: { apiGroup: RBAC, kind: 'Role', ...metadata },
      subjects: [{ kind: 'ServiceAccount', name: 'default', namespace }],
    },
  );
  const address = await runPod(namespace, 'traefik', image, 8000, [
    'traefik',
    '--global.checkNewVersion=false',
    '--entryPoints.web.address=:8000',
    `--providers.kubernetesIngress.namespaces=${namespace}`,
    '--providers.kubernetesIngress.disableClusterScopeResources',
  ]);
  let forwarder: ChildProcess;
  const forward = (): void => {
    const args = ['-n', namespace, 'port-forward', 'pod/traefik', `${port}:8000`];
    // It ends when any one of its connections breaks.
    forwarder = spawn('kubectl', args, { stdio: 'ignore' }).on('exit', forward);
  };
  forward();
  return { address, close: () => void forwarder.off('exit', forward).kill() };
}
