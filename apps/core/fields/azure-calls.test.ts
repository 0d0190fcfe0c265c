import { expect, test } from 'vitest';
import { conditionFields, factSource } from '../checks/conditions';

function problems(cloud) {
  const asCheck = conditionFields.cloud.safeParse(cloud).error?.issues ?? [];
  const asFact = factSource.safeParse({ cloud }).error?.issues ?? [];
  expect(asFact.map(({ message }) => message)).toEqual(asCheck.map(({ message }) => message));
  return asCheck.map(({ path, message }) => `${path.join('.')}: ${message}`);
}

test.each([
  { call: 'az group list' },
  { call: 'az network nic list', input: { 'resource-group': 'g' } },
  { call: 'az network vnet subnet show', input: { name: 's', 'vnet-name': 'v', 'resource-group': 'g' } },
  { call: 'az network nsg show', input: { ids: { fact: 'group' } } },
  { call: 's3api list-buckets', region: 'eu-west-1' },
])('accepts %j', (cloud) => {
  expect(problems(cloud)).toEqual([]);
});

test.each([
  [{ call: 'az network vnet subnets list' }, /^call: .*Did you mean "az network vnet subnet list"/],
  [{ call: 'az storage account keys list' }, /^call: The sandbox has no .* It has az group list, /],
  [{ call: 'az group show -n g' }, /^call: .*options under `input`/],
  [{ call: 'az group show' }, /^call: az group show takes \{ name \}/],
  [{ call: 'az network nic show', input: { g: 'g', name: 'n' } }, /^input: .*\{ resource-group, name \} or/],
  [{ call: 'az group show', input: { name: 7 } }, /^input.name: Expected text/],
  [{ call: 'az group list', region: 'westeurope' }, /^region: .*no effect/],
  [{ call: 'network vnet list' }, /^call: .*begins with az/],
])('refuses %j', (cloud, problem) => {
  expect(problems(cloud)).toEqual([expect.stringMatching(problem)]);
});
