/** Decides from its plans whether a mutant counts, and where it is to be applied. */
import type { MutateRequest, Mutation, Root, Summary } from '../../core/mutants/messages';
import { isFreed } from '../../core/rules/findings';
import { changesFrom, saysTheSame } from './summary';

export interface Planned {
  root: Root;
  /** Of the mutant's plan there. */
  summary: Summary;
}

type Weighed = Omit<Mutation, 'applied'> & { toApply: Root[] };

const MAX_CHANGES = 100;
/** The provider waits half a minute or more for these, however fast the emulator is. */
const SLOW_TYPES =
  /^aws_(sqs_queue(_policy)?|ec2_transit_gateway(_vpc_attachment)?|s3_bucket_lifecycle_configuration)$/;

function isSlow({ root, summary }: Planned): boolean {
  const changes = changesFrom(root.summary, summary);
  return (
    changes.some(({ type, attribute }) => SLOW_TYPES.test(type) && !attribute?.startsWith('tags.')) ||
    Object.values(summary.resources).some(
      ({ type, action }) => SLOW_TYPES.test(type) && /create|delete/.test(action),
    )
  );
}

/** A step that ends with such a plan may ask for one that changes nothing, and a tag is a change. */
function onlyMoves({ empty, resources }: Summary): boolean {
  return !empty && Object.values(resources).every(({ action }) => action === 'no-op');
}

export function weigh(
  { mutant, harmful, frees }: Pick<MutateRequest, 'mutant' | 'harmful' | 'frees'>,
  plans: Planned[],
): Weighed {
  // Otherwise a check that the plan is empty would stop every mutant, whatever it did.
  const pending = plans.filter(({ root, summary }) => root.summary.empty && !summary.empty);
  const toApply = pending.map(({ root }) => root);
  if (!harmful) {
    const same = plans.every(
      ({ root, summary }) =>
        saysTheSame(root.summary, summary) && !(mutant.kind === 'tag' && onlyMoves(root.summary)),
    );
    return { discarded: same ? undefined : 'not the same', changes: [], toApply };
  }
  // Their harm is in no resource's values, and no lesson can free it.
  if (mutant.kind === 'ignored' || mutant.kind === 'shown') return { changes: [], toApply };
  const changes = plans.flatMap(({ root, summary }) => changesFrom(root.summary, summary));
  const weighed = { changes: changes.slice(0, MAX_CHANGES), toApply };
  if (changes.length === 0) return { ...weighed, discarded: 'no change' };
  if (changes.every((change) => isFreed(frees, change.type, change.attribute)))
    return { ...weighed, discarded: 'freed' };
  return pending.some(isSlow) ? { ...weighed, discarded: 'slow apply' } : weighed;
}
