/** What the stand-in for Azure lacks, and lessons that use it without telling the learner. */
import { uniqBy } from 'es-toolkit';
import { isAzureCall } from '../../../core/fields/azure-calls';
import { flatten } from '../../../core/checks/conditions';
import type { Finding } from '../../../core/lesson/findings';
import type { Lesson } from '../../../core/lesson/schema';
import { type Entry, find, type Module, type Obstacle } from './module';

/** As docs/lessons.md lists them. */
const EMULATED = [
  'azurerm_network_interface',
  'azurerm_network_interface_security_group_association',
  'azurerm_network_security_group',
  'azurerm_private_endpoint',
  'azurerm_resource_group',
  'azurerm_subnet',
  'azurerm_subnet_network_security_group_association',
  'azurerm_virtual_network',
];

function azureTypes({ ordinary }: Module): Entry[] {
  return find(ordinary, 'resource', '*').filter(({ name }) => name.startsWith('azurerm_'));
}

export function azureObstacles(module: Module): Obstacle[] {
  return uniqBy(azureTypes(module), ({ name }) => name)
    .filter(({ name }) => !EMULATED.includes(name))
    .map((at) => ({
      kind: 'resource',
      at,
      message: `The stand-in for Azure has no ${at.name}, so it cannot be applied. Keep to resource groups, networks, subnets, security groups, interfaces and private endpoints.`,
    }));
}

export function unannouncedAzure({ sandbox, guards, steps }: Lesson, modules: Module[]): Finding[] {
  const checks = steps.flatMap((step) => step.checks);
  const conditions = [...guards, ...checks, ...checks.flatMap(({ trial }) => trial?.checks ?? [])].flatMap(
    flatten,
  );
  const isUsed =
    modules.some((module) => azureTypes(module).length > 0) ||
    conditions.some(({ cloud }) => cloud && isAzureCall(cloud.call));
  if (!isUsed || sandbox.clouds.includes('azure')) return [];
  const message =
    'The lesson uses Azure. Add azure to sandbox.clouds, so that its page says that this is a stand-in.';
  return [{ path: ['sandbox', 'clouds'], message, severity: 'warning' }];
}
