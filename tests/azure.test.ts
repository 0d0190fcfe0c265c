import { readFile } from 'node:fs/promises';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { AZURE_CALLS } from '../apps/core/fields/azure-calls';
import { cloudStatus, loadCloud, readCloud, saveCloud, UnloadableCloud } from '../apps/lab/sandboxes/cloud';
import type { Sandbox } from '../apps/lab/sandboxes/driver';
import { openTestLab, type TestLab } from './support/lab';

const GROUP = '/subscriptions/00000000-0000-0000-0000-000000000000/resourceGroups/g';
const network = (path: string) => `${GROUP}/providers/Microsoft.Network/${path}`;
const VNET = network('virtualNetworks/v');
const [APP, LINKS] = [`${VNET}/subnets/app`, `${VNET}/subnets/links`];
const NSG = network('networkSecurityGroups/n');
const NIC = network('networkInterfaces/i');
const ENDPOINT = network('privateEndpoints/e');

const located = (properties = {}) => ({ location: 'West Europe', properties });
const subnet = (addressPrefix: string, more = {}) => ({ properties: { addressPrefix, ...more } });
const vnet = (subnets?: object[], space = '10.0.0.0/16') =>
  located({ addressSpace: { addressPrefixes: [space] }, subnets });
const nic = (id: string, privateIPAddress?: string) => {
  const privateIPAllocationMethod = privateIPAddress ? 'Static' : 'Dynamic';
  const properties = { subnet: { id }, privateIPAllocationMethod, privateIPAddress };
  return located({ ipConfigurations: [{ name: 'c', properties }] });
};
const app = { name: 'app', ...subnet('10.0.1.0/24', { networkSecurityGroup: { id: NSG } }) };
const links = { name: 'links', ...subnet('10.0.2.0/29') };
const rule = (name: string) => ({ name, properties: { priority: 100, direction: 'Inbound' } });

let lab: TestLab;
let sandbox: Sandbox;
let world: Uint8Array;

async function workspace(...command: string[]) {
  const { exitCode, stdout, stderr } = await sandbox.exec('workspace', command, { timeoutMs: 120_000 });
  return { exitCode, stdout: String(stdout), stderr };
}

/** With curl, which also shows that the image trusts the stand-in's certificate. */
async function arm(method: string, path: string, body?: object | string) {
  const data = body === undefined ? [] : ['-d', typeof body === 'string' ? body : JSON.stringify(body)];
  const url = `https://127.0.0.1:4567${path}?api-version=2025-01-01`;
  const { exitCode, stdout, stderr } = await workspace('curl', '-sS', '-X', method, url, ...data);
  expect(exitCode, stderr).toBe(0);
  return JSON.parse(stdout || '{}');
}

async function write(method: string, path: string, body?: object) {
  const answer = await arm(method, path, body);
  expect(answer.error).toBeUndefined();
  return answer.properties;
}

const guidOf = async (id: string) => (await arm('GET', id)).properties.resourceGuid;
const subnetNames = async () => (await arm('GET', VNET)).properties.subnets.map(({ name }) => name);
const ask = async (call: string, input = {}) => Object.values(await readCloud(sandbox, [{ call, input }]))[0];
const az = (line: string, ...more: string[]) => workspace('az', ...line.split(' '), ...more);

beforeAll(async () => {
  lab = await openTestLab();
  sandbox = await lab.driver.create('azure-test');
  await cloudStatus(sandbox);
  await write('PUT', GROUP, located());
  await write('PUT', NSG, located());
  await write('PUT', VNET, vnet([app]));
  await write('PUT', LINKS, links);
  await write(
    'PUT',
    ENDPOINT,
    located({
      subnet: { id: LINKS.toUpperCase() },
      customNetworkInterfaceName: 'owned',
      privateLinkServiceConnections: [{ name: 'c', properties: { privateLinkServiceId: '/elsewhere' } }],
    }),
  );
  world = await saveCloud(sandbox);
});
afterAll(() => lab?.close());

test('refuses what Azure refuses, and a refusal changes nothing', async () => {
  await loadCloud(sandbox, world);
  const everything = () =>
    Promise.all(
      ['group', 'network vnet', 'network nsg', 'network nic', 'network private-endpoint'].map((kind) =>
        ask(`az ${kind} list`),
      ),
    );
  const before = await everything();
  const other = `${VNET}/subnets/other`;
  const refusals: [string, string, string, (object | string)?][] = [
    ['InUseSubnetCannotBeDeleted', 'PUT', VNET, vnet([app])],
    // The empty subnet comes first, and must not be lost on the way.
    ['InUseSubnetCannotBeDeleted', 'PUT', VNET, vnet([])],
    ['InUseSubnetCannotBeDeleted', 'DELETE', LINKS],
    ['InUseSubnetCannotBeDeleted', 'DELETE', VNET],
    ['InUseSubnetCannotBeUpdated', 'PUT', LINKS, subnet('10.0.9.0/24')],
    ['NetcfgSubnetRangesOverlap', 'PUT', other, subnet('10.0.1.128/25')],
    ['NetcfgSubnetRangeOutsideVnet', 'PUT', other, subnet('10.1.0.0/24')],
    ['NetcfgSubnetRangeOutsideVnet', 'PUT', VNET, vnet(undefined, '10.0.0.0/23')],
    ['InvalidCIDRNotation', 'PUT', other, subnet('10.0.3.1/24')],
    ['InvalidAddressPrefixFormat', 'PUT', other, subnet('10.0.3.0')],
    ['InUseNetworkSecurityGroupCannotBeDeleted', 'DELETE', NSG],
    ['SecurityRuleConflict', 'PUT', NSG, located({ securityRules: [rule('a'), rule('b')] })],
    ['InvalidResourceReference', 'PUT', APP, subnet('10.0.1.0/24', { networkSecurityGroup: { id: VNET } })],
    ['InvalidResourceReference', 'PUT', NIC, nic(other)],
    ['InvalidResourceReference', 'PUT', NIC, { ...nic(APP), location: 'eastus' }],
    ['PrivateIPAddressIsAllocated', 'PUT', NIC, nic(LINKS, '10.0.2.4')],
    ['PrivateIPAddressInReservedRange', 'PUT', NIC, nic(LINKS, '10.0.2.3')],
    ['PrivateIPAddressNotInSubnet', 'PUT', NIC, nic(LINKS, '10.0.1.9')],
    ['NicInUseWithPrivateEndpoint', 'DELETE', network('networkInterfaces/owned')],
    ['InvalidResourceLocation', 'PUT', NSG, { location: 'eastus' }],
    ['ResourceGroupNotFound', 'PUT', NSG.replace('/g/', '/h/'), located()],
    ['ResourceNotFound', 'PUT', network('virtualNetworks/w/subnets/app'), app],
    ['ResourceTypeNotEmulated', 'GET', `${GROUP}/providers/Microsoft.Storage/storageAccounts/s`],
    ['InvalidRequestContent', 'PUT', NSG, '{'],
    ['InvalidRequestFormat', 'PUT', VNET, vnet([{ name: 5 }])],
  ];
  for (const [code, ...request] of refusals)
    expect((await arm(...request)).error?.code, JSON.stringify(request)).toBe(code);
  expect(await everything()).toEqual(before);
});

test('a supplied list is the whole list of subnets, and a remade subnet is another one', async () => {
  await loadCloud(sandbox, world);
  const guid = await guidOf(APP);
  const { writes } = await cloudStatus(sandbox);
  await write('PUT', VNET, vnet());
  expect((await cloudStatus(sandbox)).writes).toBeGreaterThan(writes);
  await write('PUT', VNET.toLowerCase(), vnet([{ ...app, name: 'APP' }, links]));
  expect(await arm('GET', APP.toUpperCase())).toMatchObject({ id: APP, properties: { resourceGuid: guid } });

  await write('PUT', VNET, vnet([links]));
  expect(await subnetNames()).toEqual(['links']);
  expect((await write('PUT', APP, app)).resourceGuid).not.toBe(guid);
});

test('interfaces take free addresses, an endpoint takes its own with it, and a group takes all', async () => {
  await loadCloud(sandbox, world);
  const join = async (name: string) =>
    (await write('PUT', NIC + name, nic(LINKS))).ipConfigurations[0].properties.privateIPAddress;
  expect([await join('a'), await join('b')]).toEqual(['10.0.2.5', '10.0.2.6']);
  expect((await arm('PUT', NIC, nic(LINKS))).error.code).toBe('SubnetIsFull');
  await write('DELETE', ENDPOINT);
  expect([await join('b'), await join('c')]).toEqual(['10.0.2.6', '10.0.2.4']);
  await write('DELETE', GROUP);
  expect(await ask('az resource list')).toEqual({ output: [] });
});

test('a snapshot holds both clouds, and one of AWS alone still loads', async () => {
  const note = () => ask('s3api get-object', { Bucket: 'garden', Key: 'note' });
  await loadCloud(sandbox, world);
  // Saved by a cloud image that had no stand-in.
  await loadCloud(sandbox, await readFile(new URL('fixtures/aws-only.snapshot', import.meta.url)));
  expect(await note()).toMatchObject({ output: { Body: 'kept' } });
  expect(await ask('az group list')).toEqual({ output: [] });

  const { resourceGuid } = await write('PUT', GROUP, located());
  const both = await saveCloud(sandbox);
  await sandbox.destroy();
  sandbox = await lab.driver.create('azure-test');
  for (const cut of [30, both.length - 3])
    await expect(loadCloud(sandbox, both.subarray(0, cut))).rejects.toThrow(UnloadableCloud);
  expect(await ask('az group list')).toEqual({ output: [] });
  await loadCloud(sandbox, both);
  expect(await guidOf(GROUP)).toBe(resourceGuid);
  expect(await note()).toMatchObject({ output: { Body: 'kept' } });
});

test('az prints what a cloud check reads, and says what it is not', async () => {
  await loadCloud(sandbox, world);
  const shown = JSON.parse((await az('network vnet subnet show -g G --vnet-name v -n app')).stdout);
  expect(shown).toMatchObject({ id: APP, resourceGroup: 'g', networkSecurityGroup: { id: NSG } });
  expect(await ask('az network vnet subnet show', { ids: APP })).toEqual({ output: shown });

  const list = 'network vnet subnet list -g g --vnet-name v --query [].{name:name,range:addressPrefix} -o';
  expect((await az(list, 'tsv')).stdout).toBe('app\t10.0.1.0/24\nlinks\t10.0.2.0/29\n');
  expect((await az(list, 'table')).stdout).toMatch(/^Name {3}Range\n-{5} {2}-{11}\napp {4}10\.0\.1\.0\/24\n/);

  for (const [line, exitCode, text] of [
    ['network nsg show -g g -n none', 3, '(ResourceNotFound)'],
    ['network vnet delete -g g -n v', 2, 'only reads'],
    ['network vnet show -n v', 2, 'takes --resource-group'],
    ['group list --debug', 2, 'not the Azure CLI'],
    ['group list --query [', 1, '--query'],
  ] as const)
    expect(await az(line)).toEqual({ exitCode, stdout: '', stderr: expect.stringContaining(text) });

  const logged = 'TFGARDEN_COMMAND_LOG=/tmp/log az group list > /dev/null; cat /tmp/log';
  expect((await workspace('bash', '-c', logged)).stdout).toContain('\0az\0group\0list\0');
});

test('the stand-in answers every call that lint allows, and a bad call is no answer about the cloud', async () => {
  await loadCloud(sandbox, world);
  const calls = [...AZURE_CALLS].flatMap(([call, forms]) =>
    forms.map((names) => ({
      call,
      input: Object.fromEntries(names.map((name) => [name, name === 'ids' ? `${GROUP}x` : 'none'])),
    })),
  );
  const replies = Object.values(await readCloud(sandbox, calls));
  expect(replies.map((reply) => ('error' in reply ? reply.error.code : 'found'))).toEqual(
    calls.map(({ input }) => (Object.keys(input).length ? 'ResourceGroupNotFound' : 'found')),
  );
  await expect(ask('az network vnets list')).rejects.toThrow('Did you mean "network vnet list"');
  await expect(ask('az group show', { name: 5 })).rejects.toThrow('--name takes a name');
});
