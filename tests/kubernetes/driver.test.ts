import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { type AddressInfo, connect, createServer, type Socket } from 'node:net';
import { afterAll, beforeAll, describe, expect, onTestFinished, test, vi } from 'vitest';
import { outages } from '../../apps/lab/host/outages';
import { imagesFor, type Patience } from '../../apps/lab/sandboxes/driver';
import { Cluster, loadCredentials } from '../../apps/lab/sandboxes/kubernetes/cluster';
import { watchCluster } from '../../apps/lab/sandboxes/kubernetes/kubernetes-platform';
import { type DriverSettings, KubernetesDriver } from '../../apps/lab/sandboxes/kubernetes/kubernetes-driver';
import { TIMEOUTS } from '../../apps/lab/sandboxes/kubernetes/launcher';
import { Pods } from '../../apps/lab/sandboxes/kubernetes/pods';
import { ROLES } from '../../apps/lab/sandboxes/limits';
import { apply, clusterImages, createNamespace, evict, kubectl } from '../support/cluster';
import { ask, driverContract, PATIENT } from '../support/driver-contract';

type Choices = Partial<DriverSettings> & {
  installation?: string;
  images?: KubernetesDriver['images'];
  cluster?: Cluster;
};

let namespace: Awaited<ReturnType<typeof createNamespace>>;
let cluster: Cluster;
let driver: KubernetesDriver;
const opened: KubernetesDriver[] = [];

function another({ installation = 'ours', images = clusterImages(), ...choices }: Choices = {}) {
  const made = new KubernetesDriver(choices.cluster ?? cluster, installation, images, {
    lifeMinutes: 240,
    ...choices,
  });
  opened.push(made);
  return made;
}

const here = (...args: string[]) => kubectl('--namespace', namespace.name, ...args);

/** One who waits, with every place that they were told. */
function inLine(of: KubernetesDriver, owner = `attempt:${randomUUID()}`) {
  const leaving = new AbortController();
  const places: Parameters<Patience['onWaiting']>[0][] = [];
  const made = of.create(owner, undefined, {
    onWaiting: (place) => places.push(place),
    signal: leaving.signal,
  });
  made.catch(() => undefined);
  const isAt = (position: number, length: number) =>
    expect.poll(() => places.at(-1), PATIENT).toEqual({ position, length });
  return { made, places, isAt, leave: () => leaving.abort(new Error('Left the queue.')) };
}

beforeAll(async () => {
  namespace = await createNamespace();
  cluster = new Cluster(loadCredentials(), namespace.name);
  driver = another();
});
afterAll(async () => {
  for (const one of opened) one.close();
  await namespace?.close();
});

const shared = driverContract(() => ({ driver, another }));

describe('a Pod', () => {
  test('was let in by a namespace that enforces the restricted level', async () => {
    const plain = here('run', 'plain', `--image=${imagesFor(driver.images, {}).cloud}`, '--dry-run=server');
    await expect(plain).rejects.toThrow('violates PodSecurity "restricted');
    const pod = await cluster.readPod(`tfgarden-ours-${shared().id}`);
    expect(pod?.spec?.activeDeadlineSeconds).toBe((4 + 15) * 3600);
  });

  test.each(ROLES)('gives the %s no token and no name of a service', async (role) => {
    const look = 'grep -c secrets /proc/mounts; ls /var/run/secrets; grep nameserver /etc/resolv.conf';
    expect(await ask(shared(), role, look)).toBe('0\nnameserver 127.0.0.1');
    const pod = await cluster.readPod(`tfgarden-ours-${shared().id}`);
    expect(pod?.spec?.enableServiceLinks).toBe(false);
  });

  test('is too old to claim after six hours', async () => {
    const tooOld = async () => (await driver.list()).find(({ id }) => id === shared().id)?.unfitToClaim;
    expect(await tooOld()).toBe(false);
    const clock = vi.spyOn(Date, 'now').mockReturnValue(Date.now() + 6 * 3_600_000);
    onTestFinished(() => clock.mockRestore());
    expect(await tooOld()).toBe(true);
  });

  test('that is evicted, or past its deadline, is no longer whole', async () => {
    const [evicted, overdue] = await Promise.all([driver.create('test'), driver.create('test')]);
    await evict(namespace.name, `tfgarden-ours-${evicted.id}`);
    await here('patch', 'pod', `tfgarden-ours-${overdue.id}`, '--patch={"spec":{"activeDeadlineSeconds":1}}');
    const whole = async () => (await driver.list()).filter(({ whole }) => whole).map(({ id }) => id);
    await expect.poll(whole, PATIENT).toEqual([shared().id]);
    expect(await driver.list()).toContainEqual(expect.objectContaining({ id: overdue.id, whole: false }));
    await overdue.destroy();
  });

  test('whose image cannot be pulled names the image, and is removed', async () => {
    const cloud = 'tfgarden.invalid/cloud:1';
    const timeouts = { ...TIMEOUTS, retryMs: 1000 };
    const broken = another({
      installation: 'pull',
      images: { 'terraform-1.9': { ...imagesFor(driver.images, {}), cloud } },
      timeouts,
    });
    await expect(broken.create('test')).rejects.toThrow(`cannot pull the image ${cloud}`);
    expect(await broken.list()).toEqual([]);
  });

  test('under a runtime class that the cluster lacks is refused by name', async () => {
    await expect(another({ runtimeClass: 'absent' }).create('test')).rejects.toThrow('RuntimeClass "absent"');
  });

  test('that fails its vetting is removed', async () => {
    const wary = another({ installation: 'wary', vet: () => Promise.reject(new Error('Unfit.')) });
    await expect(wary.create('test')).rejects.toThrow('Unfit.');
    expect(await wary.list()).toEqual([]);
  });

  test('is listed as whole by a server whose watch has stopped', async () => {
    const deaf = new Pods(cluster, 'late');
    await deaf.list();
    deaf.close();
    const sandbox = await another({ installation: 'late' }).create('test');
    expect(deaf.get(`tfgarden-late-${sandbox.id}`)).toBeUndefined();
    expect(await deaf.list()).toMatchObject([{ id: sandbox.id, whole: true }]);
    await sandbox.destroy();
  });
});

describe('with no room', () => {
  const timeouts = { roomMs: 1000, startMs: 60_000, retryMs: 1000 };

  test('on any node, each waits in its place among all servers’, until a node has room', async () => {
    const label = `tfgarden.test/${namespace.name}`;
    const choices = { installation: 'nodes', nodeSelector: { [label]: 'yes' }, timeouts };
    const [one, two] = [another(choices), another(choices)];
    const first = inLine(one);
    await first.isAt(1, 1);
    const second = inLine(two);
    await Promise.all([first.isAt(1, 2), second.isAt(2, 2)]);
    expect(await one.list()).toMatchObject([{ whole: false }, { whole: false }]);
    await expect(one.create('test')).rejects.toThrow(/no room for another sandbox.*selector/);

    first.leave();
    await expect(first.made).rejects.toThrow('Left the queue.');
    await second.isAt(1, 1);
    onTestFinished(async () => void (await kubectl('label', 'nodes', '--all', `${label}-`)));
    await kubectl('label', 'nodes', '--all', `${label}=yes`);
    const sandbox = await second.made;
    expect(second.places.at(-1)).toBeUndefined();
    expect(await one.list()).toMatchObject([{ id: sandbox.id, whole: true }]);
    await sandbox.destroy();
  });

  test('an attempt’s new Pod replaces the one that it left waiting, and a stop ends the wait', async () => {
    const choices = { installation: 'twice', nodeSelector: { 'tfgarden.test/absent': 'yes' }, timeouts };
    const [killed, successor] = [another(choices), another(choices)];
    const left = inLine(killed, 'attempt:same');
    await left.isAt(1, 1);
    await expect.poll(() => successor.list(), PATIENT).toHaveLength(1);
    const again = inLine(successor, 'attempt:same');
    await expect(left.made).rejects.toThrow('deleted');
    await again.isAt(1, 1);
    successor.stopMaking();
    await expect(again.made).rejects.toThrow('shutting down');
    await expect.poll(() => successor.list(), PATIENT).toEqual([]);
  });

  test('in the quota, they are let in one by one, in order', async () => {
    const small = await createNamespace();
    onTestFinished(small.close);
    const spec = { hard: { pods: '1' } };
    await apply(small.name, { apiVersion: 'v1', kind: 'ResourceQuota', metadata: { name: 'one' }, spec });
    await kubectl('wait', '--namespace', small.name, '--for=jsonpath={.status.used.pods}=0', 'quota/one');
    const limited = another({ cluster: new Cluster(cluster.config, small.name), timeouts });
    const holder = await limited.create('test');
    const first = inLine(limited);
    await first.isAt(1, 1);
    const second = inLine(limited);
    await second.isAt(2, 2);
    await expect(limited.create('test')).rejects.toThrow(/no room for another sandbox.*exceeded quota/);

    const patience = { onWaiting: () => undefined, signal: new AbortController().signal };
    const trial = limited.create('job:x', undefined, patience);
    await second.isAt(3, 3);
    await holder.destroy();
    await (await trial).destroy();
    const sandbox = await first.made;
    await second.isAt(1, 1);
    second.leave();
    await expect(second.made).rejects.toThrow('Left the queue.');
    expect(await limited.list()).toMatchObject([{ id: sandbox.id }]);
  });
});

test('an API server out of reach is an outage, after which the watch catches up', async () => {
  const config = loadCredentials();
  const real = new URL(config.getCurrentCluster()?.server ?? '');
  const sockets = new Set<Socket>();
  let cut = false;
  const relay = createServer((client) => {
    if (cut) return void client.destroy();
    const api = connect(Number(real.port || 443), real.hostname);
    for (const socket of [client, api]) sockets.add(socket.on('error', () => undefined));
    client.pipe(api).pipe(client);
  }).listen(0, '127.0.0.1');
  await once(relay, 'listening');
  onTestFinished(() => void relay.close());
  const server = `https://127.0.0.1:${(relay.address() as AddressInfo).port}`;
  const tlsServerName = real.hostname === '127.0.0.1' ? undefined : 'kubernetes';
  config.clusters = config.clusters.map((one) => ({ tlsServerName, ...one, server }));
  const distant = new Cluster(config, namespace.name);
  const pods = new Pods(distant, 'away');
  onTestFinished(() => pods.close());
  onTestFinished(watchCluster(distant));
  expect(await outages.behind(new Error())).toBeUndefined();

  cut = true;
  for (const socket of sockets) socket.destroy();
  expect((await outages.behind(new Error()))?.message).toMatch(/^The server cannot reach Kubernetes/);
  await expect(pods.list()).rejects.toThrow();
  const sandbox = await another({ installation: 'away' }).create('test');
  cut = false;
  await expect.poll(() => outages.message, PATIENT).toBeUndefined();
  await expect.poll(() => pods.get(`tfgarden-away-${sandbox.id}`), PATIENT).toMatchObject({ whole: true });
  await sandbox.destroy();
});
