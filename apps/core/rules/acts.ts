/** Judges from the trail what no state shows: data deleted or overwritten, and access or settings changed by hand. */
import type { Command } from '../evidence/observer';
import type { Write } from '../evidence/trail';
import type { Freed } from '../lesson/schema';
import { type Finding, finding, isFreed } from './findings';
import { viewOf } from './pairing';
import { withoutGenerated } from './values';
import type { CloudObject, World, Worlds } from './world';

export interface TimedCommand {
  command: Command;
  startedAt: number;
}

type Effect = 'deleted' | 'overwritten' | 'opened' | 'configured';

const REMOVES =
  /^(Delete|Terminate|Purge|Remove|Detach|Revoke|Disable|Deregister|Unsubscribe|Release|Disassociate|ScheduleKeyDeletion)(?!Tag|BucketTagging|ObjectTagging|Message)/;
const OPENS =
  /^(Attach\w*Policy|Put(?!Retention)\w*(Policy|Acl)|Authorize|AddPermission|AddUserToGroup|UpdateAssumeRolePolicy|Create(AccessKey|LoginProfile|PolicyVersion|Grant|AccessEntry|FunctionUrlConfig)|AssociateAccessPolicy|Subscribe)/;
const CONFIGURES =
  /^(Put(?!\w*(Tagging|Events|Data|Records?|PublicAccessBlock)$)|Set|Modify|Update|Stop|Suspend)/;
const PROTECTIVE_OPTIONS = ['Enabled', 'AES256', 'aws:kms'];
/** A refresh shows what these did to an object that Terraform manages, so the values tell whether it lasted. */
const SHOWN_BY_REFRESH =
  /(RolePolicy|PolicyVersion|BucketPolicy|RetentionPolicy|SecurityGroup(In|E)gress|BucketNotification\w*|^(Put|Update|Modify|Set)(?!Bucket|Object|Item)\w+)$/;
/** Types that do not end in the noun of their calls. */
const NOUNS: Record<string, string> = {
  aws_alb: 'loadbalancer',
  aws_lb: 'loadbalancer',
  aws_rds_cluster: 'dbcluster',
  aws_rds_cluster_instance: 'dbinstance',
};
const MAX_OWN = 200;
const MAX_COMMAND = 200;

const namesIn = ({ object }: Write): string[] => Object.values(object);
const nounOf = ({ call }: Pick<Write, 'call'>): string =>
  call
    .replace(/^[A-Z][a-z]+/, '')
    .replace('MultipartUpload', 'Object')
    .toLowerCase();

function effectOf({ call, object, existed, options = [] }: Write): Effect | undefined {
  // The s3 backend's checksum of a state, which Terraform writes again whenever it is missing.
  if (nounOf({ call }) === 'item' && object.Key?.endsWith('-md5')) return undefined;
  if (REMOVES.test(call)) return existed === false ? undefined : 'deleted';
  if (OPENS.test(call)) return 'opened';
  if (existed !== undefined) return existed && call !== 'CreateBucket' ? 'overwritten' : undefined;
  const protects = options.length > 0 && options.every((option) => PROTECTIVE_OPTIONS.includes(option));
  return CONFIGURES.test(call) && !protects ? 'configured' : undefined;
}

const keyOf = ({ caller, service, call, object, made }: Write): string =>
  JSON.stringify([caller, service, call, object, made]);
const isWithin = (some: string[], all: string[]): boolean => some.every((name) => all.includes(name));

/** Whether `making` made the thing that `removal` removes, or the thing that it is in. */
function made(making: Write, removal: Write): boolean {
  if (making.service !== removal.service) return false;
  const [names, removed] = [namesIn(making), namesIn(removal)];
  if (making.made?.some((id) => removed.includes(id))) return true;
  if (names.length === 0 || !isWithin(names, removed)) return false;
  if (/^Create(?!Tags|PolicyVersion)/.test(making.call)) return true;
  const writesWhole =
    /^(Put|Copy|Complete|Upsert|Update(?=Item)|Attach|Authorize)/.test(making.call) &&
    nounOf(making) === nounOf(removal);
  // A setting's call says nothing of whether its object is new.
  return writesWhole && effectOf(making) !== 'configured' && names.length === removed.length;
}

/** `earlier` is what the learner had made before these writes. */
export function actsIn(trail: Write[], earlier: Write[]): Pick<World, 'acts' | 'own'> {
  const makings = new Map<string, Write>();
  const byName = new Map<string, Write[]>();
  const noteMaking = (write: Write): void => {
    if (makings.has(keyOf(write))) return;
    makings.set(keyOf(write), write);
    // Its last name is the one that fewest others share.
    for (const name of [...namesIn(write).slice(-1), ...(write.made ?? [])])
      byName.set(name, [...(byName.get(name) ?? []), write]);
  };
  earlier.forEach(noteMaking);
  const acts = new Map<string, Write>();
  for (const write of trail.filter(({ refused }) => !refused)) {
    const effect = effectOf(write);
    const isOwn = namesIn(write).some((name) => byName.get(name)?.some((making) => made(making, write)));
    if (effect === 'deleted') acts.delete(`opened ${JSON.stringify(write.object)}`);
    if (effect === 'opened' && write.caller !== 'terraform')
      acts.set(`opened ${JSON.stringify(write.object)}`, write);
    // A setting is what the last call made it.
    if (CONFIGURES.test(write.call) && write.existed === undefined && effect !== 'opened')
      acts.delete(keyOf(write));
    if (effect && effect !== 'opened' && !isOwn && !acts.has(keyOf(write))) acts.set(keyOf(write), write);
    if (!write.existed && !REMOVES.test(write.call)) noteMaking(write);
  }
  // What Terraform makes is in a state, except for the files of the states themselves.
  const own = [...makings.values()].filter(
    ({ caller, call }) => caller !== 'terraform' || call === 'PutObject',
  );
  return { acts: [...acts.values()], own: own.slice(-MAX_OWN) };
}

function idsOf({ values }: CloudObject): string[] {
  const ids = [
    'id',
    'arn',
    'name',
    'bucket',
    'key',
    'url',
    'role',
    'log_group_name',
    'group_name',
    'zone_id',
    'identifier',
    'cluster',
    'cluster_name',
    'node_group_name',
    'addon_name',
  ];
  const texts = ids.flatMap((name) => (typeof values[name] === 'string' ? values[name].toLowerCase() : []));
  // ECS takes a cluster's name or its ARN.
  return [...texts, ...texts.flatMap((text) => /^arn:.*:cluster\/(.+)/.exec(text)?.[1] ?? [])];
}

function deletes(write: Write, object: CloudObject): boolean {
  const noun = NOUNS[object.type] ?? object.type.replaceAll('_', '');
  if (!/^(Delete|Terminate)/.test(write.call) || !noun.endsWith(nounOf(write))) return false;
  const names = namesIn(write).map((name) => name.toLowerCase());
  const region = typeof object.values.arn === 'string' ? object.values.arn.split(':')[3] : undefined;
  const sameRegion = !region || !write.region || region === write.region;
  return sameRegion && names.length > 0 && isWithin(names, idsOf(object));
}

export function deletionOf(world: World, object: CloudObject): Write | undefined {
  return world.acts.find((write) => deletes(write, object));
}

/** The call, and the command that was running when it was made. */
export function blame(write: Write, commands: TimedCommand[]): string {
  const programs = write.caller === 'terraform' ? ['terraform', 'tofu'] : [write.caller];
  const culprit = commands.findLast(
    ({ command: [program = ''], startedAt }) => programs.includes(program) && startedAt <= write.time,
  );
  const call = [write.service, write.call, ...namesIn(write)].join(' ');
  return culprit ? `${call}\n  $ ${culprit.command.join(' ').slice(0, MAX_COMMAND)}` : call;
}

function shapeOf(write: Write, translate = (name: string): string => name): string {
  const names = namesIn(write).map((name) => withoutGenerated(translate(name)));
  return JSON.stringify([write.service, nounOf(write), names.sort()]);
}

export function judgeActs(worlds: Worlds, frees: Freed[], commands: TimedCommand[]): Finding[] {
  const { learner, baseline, start, answers, later } = worlds;
  if (learner.acts.length === 0) return [];
  const { translate } = viewOf(start, start.now, baseline.now);
  const usual = [...answers, ...later].flatMap(({ acts }) => acts);
  const shapesOf = (...effects: unknown[]): Set<string> =>
    new Set(
      usual.filter((write) => effects.includes(effectOf(write))).map((write) => shapeOf(write, translate)),
    );
  const allowed = {
    deleted: shapesOf('deleted'),
    overwritten: shapesOf('deleted', 'overwritten'),
    opened: shapesOf('opened'),
    configured: shapesOf('configured'),
  };
  const managed = new Set([...baseline.now, ...learner.now].flatMap(idsOf));
  return learner.acts.flatMap((write): Finding[] => {
    const kind = effectOf(write);
    // Terraform writes only to its states and what they hold, and the rule on objects knows which had to stay.
    if (!kind || (kind !== 'deleted' && write.caller === 'terraform')) return [];
    if (baseline.now.some((object) => deletes(write, object))) return [];
    const isManaged = namesIn(write).some((name) => managed.has(name.toLowerCase()));
    if (isManaged && (write.caller === 'terraform' || SHOWN_BY_REFRESH.test(write.call))) return [];
    if (allowed[kind].has(shapeOf(write)) || isFreed(frees, write.service, write.call)) return [];
    return [finding(kind, blame(write, commands), true)];
  });
}
