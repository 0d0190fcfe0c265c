/** Harmful: a resource deleted, or made again. */
import { membersOf } from '../../core/json';
import type { Plan } from '../../core/terraform-json';
import { type Block, blocksOf, type Draft, type Module, referencesIn, remove } from './code';
import { summaryOf } from './summary';

/** Nothing is lost when one of these is made again. */
const STATELESS = /^(terraform_data|null_resource|local_(sensitive_)?file)$/;

/** The block and all that cannot stand without it, unless some of that is more than a resource or an output. */
function withDependents(module: Module, first: Block): Block[] | undefined {
  const gone = new Set([first]);
  for (const { address } of gone)
    for (const block of module.blocks)
      if (referencesIn(block).some((reference) => reference.address === address)) gone.add(block);
  const canGo = ({ type }: Block): boolean =>
    type === 'output' ? module.isRoot : /^(resource|data|module|moved|import)$/.test(type);
  return [...gone].every(canGo) ? [...gone] : undefined;
}

export function deleted(module: Module): Draft[] {
  return blocksOf(module, 'resource', 'module').flatMap((block): Draft[] => {
    const edits = withDependents(module, block)?.map(({ file, node }) => remove(file, node));
    return edits ? [{ kind: 'deleted', title: `${block.address} is deleted`, edits }] : [];
  });
}

/** Only what is older than the repair: a new object has nothing to lose yet. */
export function remade(plan: Plan, older: unknown[]): Draft[] {
  // A plan that is still pending would be applied with it, and the mutant would be two things.
  if (!summaryOf(plan).empty) return [];
  return (plan.resource_changes ?? [])
    .filter(
      ({ mode, type, change }) =>
        mode === 'managed' && !STATELESS.test(type) && older.includes(membersOf(change.after).id),
    )
    .map(({ address }) => ({
      kind: 'remade',
      title: `${address} is made again`,
      edits: [],
      replace: address,
    }));
}
