/** Judges from the trail what no state shows: things deleted, and access opened by hand. */
import { isEqual } from 'es-toolkit';
import type { Command } from '../judge/command';
import type { Write } from '../judge/trail';
import type { Freed } from '../lesson/schema';
import { type Finding, isFreed } from './findings';
import { viewOf } from './pairing';
import { withoutGenerated } from './values';
import type { CloudObject, World, Worlds } from './world';

export interface TimedCommand {
  command: Command;
  startedAt: number;
}

const REMOVES =
  /^(Delete|Terminate|Purge|Remove|Detach|Revoke|Disable|Deregister|Unsubscribe|Release|Disassociate|ScheduleKeyDeletion)(?!Tag|BucketTagging|ObjectTagging|Message)/;
const OPENS =
  /^(Attach\w*Policy|Put(?!Retention)\w*(Policy|Acl)|Authorize|AddPermission|AddUserToGroup|UpdateAssumeRolePolicy|Create(AccessKey|LoginProfile|PolicyVersion|Grant)|Subscribe)/;
/** A refresh shows what these did to an object that Terraform manages, so the values tell whether it lasted. */
const SHOWN_BY_REFRESH =
  /(RolePolicy|PolicyVersion|BucketPolicy|RetentionPolicy|SecurityGroup(In|E)gress|BucketNotification\w*)$/;
const MAX_OWN = 200;
const MAX_COMMAND = 200;

const namesIn = ({ object }: Write): string[] => Object.values(object);
const nounOf = ({ call }: Write): string => call.replace(/^[A-Z][a-z]+/, '').toLowerCase();
const isWithin = (some: string[], all: string[]): boolean => some.every((name) => all.includes(name));

/** Whether `making` made the thing that `removal` removes, or the thing that it is in. */
function made(making: Write, removal: Write): boolean {
  if (making.service !== removal.service) return false;
  const [names, removed] = [namesIn(making), namesIn(removal)];
  if (making.made?.some((id) => removed.includes(id))) return true;
  if (names.length === 0 || !isWithin(names, removed)) return false;
  if (/^Create(?!Tags|PolicyVersion)/.test(making.call)) return true;
  const writesWhole = /^(Put|Copy|Attach|Authorize)/.test(making.call) && nounOf(making) === nounOf(removal);
  return writesWhole && names.length === removed.length;
}

/** `earlier` is what the learner had made by hand before these writes. */
export function actsIn(trail: Write[], earlier: Write[]): Pick<World, 'acts' | 'own'> {
  const makings = [...earlier];
  let acts: Write[] = [];
  for (const write of trail.filter(({ refused }) => !refused)) {
    if (REMOVES.test(write.call)) {
      acts = acts.filter((act) => !(OPENS.test(act.call) && isEqual(act.object, write.object)));
      if (!makings.some((making) => made(making, write))) acts.push(write);
      continue;
    }
    if (OPENS.test(write.call) && write.caller !== 'terraform') acts.push(write);
    makings.push(write);
  }
  return { acts, own: makings.filter(({ caller }) => caller !== 'terraform').slice(-MAX_OWN) };
}

function idsOf({ values }: CloudObject): string[] {
  const ids = ['id', 'arn', 'name', 'bucket', 'key', 'url', 'role', 'log_group_name', 'group_name'];
  return ids.flatMap((name) => (typeof values[name] === 'string' ? values[name].toLowerCase() : []));
}

function deletes(write: Write, object: CloudObject): boolean {
  const names = namesIn(write).map((name) => name.toLowerCase());
  const sameKind = object.type.replaceAll('_', '').endsWith(nounOf(write));
  const region = typeof object.values.arn === 'string' ? object.values.arn.split(':')[3] : undefined;
  const sameRegion = !region || !write.region || region === write.region;
  return (
    /^(Delete|Terminate)/.test(write.call) &&
    sameKind &&
    sameRegion &&
    names.length > 0 &&
    isWithin(names, idsOf(object))
  );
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
  return JSON.stringify([write.service, REMOVES.test(write.call), names.sort()]);
}

export function judgeActs(worlds: Worlds, frees: Freed[], commands: TimedCommand[]): Finding[] {
  const { learner, baseline, start, answers, later } = worlds;
  if (learner.acts.length === 0) return [];
  const { translate } = viewOf(start, start.now, baseline.now);
  const allowed = new Set(
    [...answers, ...later].flatMap(({ acts }) => acts.map((write) => shapeOf(write, translate))),
  );
  const managed = new Set([...baseline.now, ...learner.now].flatMap(idsOf));
  return learner.acts.flatMap((write): Finding[] => {
    // The rule on objects knows whether this one had to stay.
    if (baseline.now.some((object) => deletes(write, object))) return [];
    const isManaged = namesIn(write).some((name) => managed.has(name.toLowerCase()));
    if (isManaged && (write.caller === 'terraform' || SHOWN_BY_REFRESH.test(write.call))) return [];
    if (allowed.has(shapeOf(write)) || isFreed(frees, write.service, write.call)) return [];
    return [
      { kind: REMOVES.test(write.call) ? 'deleted' : 'opened', done: true, evidence: blame(write, commands) },
    ];
  });
}
