/** The commands of the sandbox's `az`, which a cloud check can call. The stand-in's `reader.py` has the same. */
import { xor } from 'es-toolkit';
import type { z } from 'zod';
import { didYouMean } from './suggest';

const LIST = [[], ['resource-group']];
const SHOW = [['resource-group', 'name'], ['ids']];

/** For each command, the sets of options that it takes. */
export const AZURE_CALLS = new Map<string, string[][]>([
  ['az group list', [[]]],
  ['az group show', [['name']]],
  ['az resource list', LIST],
  ...['vnet', 'nsg', 'nic', 'private-endpoint'].flatMap((noun): [string, string[][]][] => [
    [`az network ${noun} list`, LIST],
    [`az network ${noun} show`, SHOW],
  ]),
  ['az network vnet subnet list', [['resource-group', 'vnet-name']]],
  ['az network vnet subnet show', [['resource-group', 'vnet-name', 'name'], ['ids']]],
]);

export function isAzureCall(call: string): boolean {
  return call.split(' ')[0] === 'az';
}

function whyUnknown(call: string): string {
  if (call.includes(' -')) return 'Give only the command here, with its options under `input`';
  const known = [...AZURE_CALLS.keys()];
  return `The sandbox has no "${call}".${didYouMean(call, known) || ` It has ${known.join(', ')}.`}`;
}

export function checkAzureCall(
  { call, input = {}, region }: { call: string; input?: Record<string, unknown>; region?: string },
  context: z.RefinementCtx,
): void {
  if (!isAzureCall(call)) return;
  const report = (path: string[], message: string): void =>
    context.addIssue({ code: 'custom', path, message });
  if (region !== undefined) report(['region'], 'region has no effect on an az command');
  const forms = AZURE_CALLS.get(call);
  if (!forms) return report(['call'], whyUnknown(call));
  const names = Object.keys(input);
  if (!forms.some((form) => xor(form, names).length === 0)) {
    const wanted = forms.map((form) => (form.length ? `{ ${form.join(', ')} }` : 'nothing')).join(' or ');
    report([names.length ? 'input' : 'call'], `${call} takes ${wanted} as its input`);
  }
  for (const [name, value] of Object.entries(input)) {
    const isFact = typeof value === 'object' && value !== null && 'fact' in value;
    if (typeof value !== 'string' && !isFact) report(['input', name], 'Expected text, or { fact: name }');
  }
}
