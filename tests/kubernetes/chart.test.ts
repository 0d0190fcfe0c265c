/** What Helm makes of the chart's values. site.test.ts installs it. */
import { expect, onTestFinished, test } from 'vitest';
import { parseAllDocuments } from 'yaml';
import { runProgram } from '../../apps/lab/host/programs';
import { REQUESTS } from '../../apps/lab/sandboxes/kubernetes/pod-spec';
import { sizingFor } from '../../apps/lab/sandboxes/kubernetes/sizing';
import { apply, createNamespace, kubectl } from '../support/cluster';
import { CHART, helm } from '../support/cluster/site';
import { PROGRAM } from '../support/server';

const REQUIRED = {
  images: { server: 'server:1', workspace: 'workspace:1', cloud: 'cloud:1' },
  url: 'https://garden.example.org',
  capacity: 1000,
  trustProxy: '10.244.0.0/16',
  ingress: { className: 'traefik' },
};

/** By kind. Of the two policies, that gives the last, the servers'. */
async function rendered(values: object) {
  const documents = parseAllDocuments(await helm(['template', 'garden', CHART], { ...REQUIRED, ...values }));
  return Object.fromEntries(documents.map((document) => [document.get('kind'), document.toJS()]));
}

test.each([
  [{ images: {} }, 'tfgarden images'],
  [{ url: '' }, 'Set url'],
  [{ url: 'https://example.org/garden' }, 'url'],
  [{ capacity: 0 }, 'Set capacity'],
  [{ trustProxy: '' }, 'Set trustProxy'],
  [{ ingress: { className: 'other' } }, 'ingress.from'],
  [{ metrics: { from: [{}] } }, 'metrics'],
  [{ replicas: 3 }, 'replicas'],
  [{ settings: { TFGARDEN_CAPACITY: 5 } }, 'The chart sets TFGARDEN_CAPACITY'],
  [{ sandboxes: { namespace: 'default' } }, 'must not be the server'],
])('%j is refused', async (values, complaint) => {
  const args = ['template', 'garden', CHART, '--namespace', 'default'];
  await expect(helm(args, { ...REQUIRED, ...values })).rejects.toThrow(complaint);
});

test('the server is given only settings that it has, and an operator’s arrive as written', async () => {
  const { Deployment } = await rendered({
    settings: { TFGARDEN_STORAGE_MB: 2_000_000, TFGARDEN_POOL: 0, TFGARDEN_ON_STOP: 'save' },
    sandboxes: { nodeSelector: { pool: 'garden', disk: 'ssd' } },
    lessonsVolume: { persistentVolumeClaim: { claimName: 'lessons' } },
  });
  const { containers, volumes } = Deployment.spec.template.spec;
  const env = Object.fromEntries(
    containers[0].env.map(({ name, value }: Record<string, string>) => [name, value]),
  );
  expect(env).toMatchObject({
    TFGARDEN_STORAGE_MB: '2000000',
    TFGARDEN_POOL: '0',
    TFGARDEN_ON_STOP: 'save',
    TFGARDEN_NODE_SELECTOR: 'disk=ssd,pool=garden',
    TFGARDEN_LESSONS: '/lessons',
  });
  expect(volumes).toContainEqual({ name: 'lessons', persistentVolumeClaim: { claimName: 'lessons' } });
  const { stdout: help } = await runProgram(process.execPath, [PROGRAM, 'serve', '--help']);
  const given = Object.keys(env).filter((name) => name.startsWith('TFGARDEN_'));
  expect(help.match(/TFGARDEN_\w+/g)).toEqual(expect.arrayContaining(given));
});

const inNamespaces = (...values: string[]) => ({
  matchExpressions: [{ key: 'kubernetes.io/metadata.name', operator: 'In', values }],
});

test('only the proxy and other servers reach a server, and only monitoring its metrics', async () => {
  const { NetworkPolicy, Deployment, Ingress } = await rendered({});
  const servers = Deployment.spec.selector;
  const traefik = {
    namespaceSelector: inNamespaces('traefik', 'kube-system'),
    podSelector: { matchLabels: { 'app.kubernetes.io/name': 'traefik' } },
  };
  const monitoring = { namespaceSelector: { matchLabels: { 'kubernetes.io/metadata.name': 'monitoring' } } };
  expect(NetworkPolicy.spec).toEqual({
    podSelector: servers,
    policyTypes: ['Ingress'],
    ingress: [
      { ports: [{ port: 3000 }], from: [{ podSelector: servers }, traefik] },
      // The proof of no egress needs it open.
      { ports: [{ port: 3001 }] },
      { ports: [{ port: 9464 }], from: [monitoring] },
    ],
  });
  expect(Ingress.metadata.annotations).toEqual({});
});

test('an operator names another proxy, and an empty list lets nobody read the metrics', async () => {
  const from = [{ ipBlock: { cidr: '192.0.2.0/24' } }];
  const { ingress } = (await rendered({ ingress: { enabled: false, from }, metrics: { from: [] } }))
    .NetworkPolicy.spec;
  expect(ingress).toEqual([
    { ports: [{ port: 3000 }], from: [{ podSelector: expect.anything() }, ...from] },
    { ports: [{ port: 3001 }] },
  ]);
});

test('a site that is still on ingress-nginx keeps its way in and its annotations', async () => {
  const own = { 'nginx.ingress.kubernetes.io/proxy-body-size': '32m' };
  const { NetworkPolicy, Ingress } = await rendered({ ingress: { className: 'nginx', annotations: own } });
  expect(NetworkPolicy.spec.ingress[0].from[1].namespaceSelector).toEqual(inNamespaces('ingress-nginx'));
  expect(Ingress.metadata.annotations).toMatchObject({
    ...own,
    'nginx.ingress.kubernetes.io/proxy-read-timeout': '3600',
  });
});

test.each([1, 50, 1000])('the quota holds all that the driver may make for %i learners', async (capacity) => {
  const { hard } = (await rendered({ capacity })).ResourceQuota.spec;
  const pods = capacity + 3 * (sizingFor(capacity).sandboxes - capacity + 1);
  const total = (key: 'millicores' | 'memoryMb'): number =>
    Object.values(REQUESTS).reduce((sum, request) => sum + pods * request[key], 0);
  expect(hard).toEqual({
    pods,
    'requests.cpu': `${total('millicores')}m`,
    'requests.memory': `${total('memoryMb')}Mi`,
  });
});

test('the registry’s Secret is copied, the Ingress has its certificate, and the policy outlasts an uninstall', async () => {
  const { name, close } = await createNamespace({ open: true });
  const data = { '.dockerconfigjson': btoa('{"auths":{}}') };
  const type = 'kubernetes.io/dockerconfigjson';
  await apply(name, { apiVersion: 'v1', kind: 'Secret', metadata: { name: 'registry' }, type, data });
  const uninstall = () => runProgram('helm', ['uninstall', name, '-n', name, '--ignore-not-found']);
  onTestFinished(async () => {
    await uninstall();
    await kubectl('delete', 'namespace', `${name}-sandboxes`, '--ignore-not-found', '--wait=false');
    await close();
  });
  await expect(
    helm(['install', name, CHART, '-n', name], { ...REQUIRED, imagePullSecret: 'typo' }),
  ).rejects.toThrow('no Secret typo');
  await helm(['install', name, CHART, '-n', name], {
    ...REQUIRED,
    imagePullSecret: 'registry',
    server: { replicas: 0 },
    ingress: { className: 'none', from: [{ podSelector: {} }], tlsSecret: 'certificate' },
  });
  const read = async (...args: string[]): Promise<unknown> =>
    JSON.parse(await kubectl('get', '-o', 'json', ...args));
  expect(await read('-n', `${name}-sandboxes`, 'secret/registry')).toMatchObject({ type, data });
  expect(await read('-n', name, `ingress/${name}`)).toMatchObject({
    spec: { tls: [{ hosts: ['garden.example.org'], secretName: 'certificate' }] },
  });

  await uninstall();
  expect(await read('namespace', `${name}-sandboxes`)).toMatchObject({ status: { phase: 'Active' } });
  expect(await read('-n', `${name}-sandboxes`, 'networkpolicy/deny-all')).toMatchObject({
    kind: 'NetworkPolicy',
  });
  await helm(['install', name, CHART, '-n', name], { ...REQUIRED, server: { replicas: 0 } });
});
