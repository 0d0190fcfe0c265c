/**
 * A plan holds all three: a change's `after` is what the code asks for, its `before` is what the
 * refresh read from the cloud, and the `before` of any drift is what the state had stored.
 */
import { omit, uniq } from 'es-toolkit';
import { blockAddress, type Plan, type ResourceChange } from '../terraform-json';
import { type Finding, FINDINGS, type Row } from './comparison';
import { type Difference, differencesOf, pathText, type Sides } from './comparison-attributes';
import { type Code, livesInStateAlone } from './comparison-rows';
import { marked, secretFinder, type Value } from './comparison-values';

const ACTIONS: Record<string, Row['action']> = {
  create: 'create',
  update: 'update',
  'delete,create': 'replace',
  'create,delete': 'create-first',
  delete: 'delete',
  forget: 'forget',
};

interface Instance {
  resource: ResourceChange;
  action: NonNullable<Row['action']>;
  sides: Sides;
}

const keyOf = ({ address, deposed }: ResourceChange): string => `${address} ${deposed}`;
const before = ({ change }: ResourceChange): Value => marked(change.before, change.before_sensitive);

function instancesOf(plan: Plan): Instance[] {
  const byKey = (all: ResourceChange[] = []): Map<string, ResourceChange> =>
    new Map(all.filter(({ mode }) => mode === 'managed').map((one) => [keyOf(one), one]));
  const [changes, drifts] = [byKey(plan.resource_changes), byKey(plan.resource_drift)];
  // What is gone from both the cloud and the code has drifted, and has no change.
  return [...new Map([...drifts, ...changes])].map(([key, resource]) => {
    const { change } = resource;
    const planned = changes.has(key);
    const action = (planned && ACTIONS[change.actions.join()]) || 'none';
    const sides: Sides = {
      code:
        planned && action !== 'forget'
          ? marked(change.after, change.after_sensitive, change.after_unknown)
          : undefined,
      state: change.importing ? undefined : before(drifts.get(key) ?? resource),
      cloud: planned ? before(resource) : undefined,
    };
    return { resource, action, sides };
  });
}

/** Any change leaves attributes unknown, and a new object leaves more unset, without the code having asked. */
function codeAsksForChange(differences: Difference[], action: Row['action']): boolean {
  const changing = differences.filter(({ pending }) => pending);
  const stated = changing.filter(
    ({ code, forcesReplacement }) =>
      forcesReplacement || (code.kind !== 'unknown' && (code.kind !== 'absent' || action === 'update')),
  );
  return (stated.length === 0 && action === 'update' ? changing : stated).some(
    ({ codeDiffers }) => codeDiffers,
  );
}

function rowOf(
  { resource, action, sides }: Instance,
  code: Code,
  repeatsSecret: (text: string) => boolean,
): Row {
  const { address, previous_address: previous, deposed, change } = resource;
  const [inCode, inState, inCloud] = [sides.code, sides.state, sides.cloud].map((side) => side !== undefined);
  const gone = Boolean(inState && !inCloud);
  const replacePaths = change.replace_paths ?? [];
  const replaced = action === 'replace' || action === 'create-first';
  const whole = gone || action === 'create' || action === 'delete';
  const options = { replacePaths, repeatsSecret, whole, renewed: gone || replaced };
  let differences = differencesOf(sides, options);
  if (action === 'update' && !differences.some(({ pending }) => pending))
    differences = differencesOf(sides, { ...options, strict: true });

  const tainted = resource.action_reason === 'replace_because_tainted';
  const holds: Record<Finding, unknown> = {
    tainted,
    replace: replaced,
    gone,
    removed: !inCode && !deposed && action !== 'forget',
    deposed,
    drifted: inState && inCloud && differences.some(({ cloudDiffers }) => cloudDiffers),
    update: action === 'update',
    create: action === 'create' && !gone,
    import: change.importing,
    move: previous && previous !== address,
    forget: action === 'forget',
  };
  const forcing = differences.filter(({ forcesReplacement }) => forcesReplacement).map(({ path }) => path);
  // Terraform does not look at an object that it is about to forget.
  const unread = action === 'forget' && !gone && !holds.drifted;
  const stateAlone = livesInStateAlone(resource.type);
  return {
    address,
    deposed,
    movedFrom: holds.move ? previous : undefined,
    code: inCode ? 'present' : 'absent',
    state: tainted ? 'tainted' : inState ? 'present' : 'absent',
    cloud: stateAlone ? 'none' : unread ? 'unread' : inCloud ? 'present' : 'absent',
    codeDiffers: inCode !== inState || Boolean(holds.move) || codeAsksForChange(differences, action),
    cloudDiffers: !stateAlone && (inState !== inCloud || Boolean(holds.drifted)),
    findings: FINDINGS.filter((finding) => holds[finding]),
    action,
    replacedBy: uniq(forcing.length ? forcing : replacePaths.map((path) => pathText(path.slice(0, 1)))),
    attributes: differences.map((one) => ({
      ...omit(one, ['pending']),
      ...(stateAlone && { cloud: { kind: 'absent' }, cloudDiffers: false }),
    })),
    attributesLeftOut: 0,
    block: (code.resources.get(blockAddress(address)) ?? code.removed.get(blockAddress(address)))?.place,
  };
}

export function plannedRows(plan: Plan, code: Code): Row[] {
  const instances = instancesOf(plan);
  const repeatsSecret = secretFinder(instances.flatMap(({ sides }) => Object.values(sides)));
  return instances
    .filter(({ sides }) => Object.values(sides).some((side) => side !== undefined))
    .map((instance) => rowOf(instance, code, repeatsSecret));
}
