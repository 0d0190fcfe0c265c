/** A new object is free, unless it is a setting of one that was already there. */
import { groupBy } from 'es-toolkit';
import type { Freed } from '../lesson/schema';
import { type Finding, finding, isFreed, labelOf } from './findings';
import { onlyGrants } from './grants';
import { valueAt } from './values';
import type { CloudObject, Worlds } from './world';

const PROTECTIONS =
  /_(server_side_encryption_configuration|public_access_block|ownership_controls|logging|metric|tag)$/;

function protects({ type, values }: CloudObject): boolean {
  if (type.endsWith('_versioning'))
    return valueAt(values, ['versioning_configuration', 'status']) === 'Enabled';
  return PROTECTIONS.test(type) || (type.endsWith('_acl') && values.acl === 'private');
}

export function judgeAdditions({ learner, baseline, answers, later }: Worlds, frees: Freed[]): Finding[] {
  const usual = new Set(
    [baseline, ...answers, ...later].flatMap(({ planned }) => planned.map(({ type }) => type)),
  );
  // A bucket that no state holds is still known by what is in it.
  const owners = baseline.now.flatMap(({ type, values }) => [
    { type, id: values.id },
    { type: 'aws_s3_bucket', id: values.bucket },
  ]);
  const byId = groupBy(owners, ({ id }) => JSON.stringify(id ?? null));
  // Providers name such a type after its owner's, as in aws_s3_bucket_lifecycle_configuration.
  const isSetting = ({ type, values }: CloudObject): boolean =>
    Object.values(values).some((value) =>
      byId[JSON.stringify(value)]?.some((owner) => type.startsWith(`${owner.type}_`)),
    );
  return learner.planned
    .filter((object) => !usual.has(object.type) && !onlyGrants(object) && !isFreed(frees, object.type))
    .filter((object) => !protects(object) && isSetting(object))
    .map((object) => {
      const label = labelOf(learner, object, learner.blocks[object.block]?.at);
      return finding('configured', `+ ${label}`, object.identity !== undefined);
    });
}
