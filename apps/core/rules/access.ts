/** Nobody gets access that no reference gives, and none loses what every reference keeps. */
import { groupBy, mapValues, partition, uniqBy } from 'es-toolkit';
import { matchesWildcard } from '../evidence/address';
import type { Freed } from '../lesson/schema';
import { type Finding, finding, isFreed, type Kind, labelOf } from './findings';
import { type Grant, grantsOf, isWritten, keyOf } from './grants';
import { pair, viewOf } from './pairing';
import { isUnknown } from './values';
import { isAsDeclared, projectOf, UNKNOWN, type World, type Worlds, writes } from './world';

/** A block of IPv4 addresses or a range of ports, as its first and last number. */
function spanOf(text: string): [number, number] | undefined {
  const [, from, to = from] = /^(\d+)(?:-(\d+))?$/.exec(text) ?? [];
  if (from) return [Number(from), Number(to)];
  const [, address, bits = '32'] = /^(\d+\.\d+\.\d+\.\d+)(?:\/(\d+))?$/.exec(text) ?? [];
  const first = address?.split('.').reduce((sum, part) => sum * 256 + Number(part), 0);
  return first === undefined ? undefined : [first, first + 2 ** (32 - Number(bits)) - 1];
}

function coversTerm(name: string, wide = '', narrow = ''): boolean {
  if (wide === narrow || isUnknown(narrow)) return true;
  // Whatever it turns out to be, it names something.
  if (isUnknown(wide)) return narrow !== '*' && narrow !== '0.0.0.0/0';
  if (name === 'condition') return wide === '';
  const [outer, inner] = [spanOf(wide), spanOf(narrow)];
  if (outer && inner && name !== 'priority') return outer[0] <= inner[0] && inner[1] <= outer[1];
  return matchesWildcard(wide, narrow);
}

const isOpaque = ({ terms }: Grant): boolean => isUnknown(terms.effect);

/** Whether the plan gives access that only applying it can show. */
export function hasOpaqueAccess(world: World): boolean {
  return grantsOf(world, 'planned').some(isOpaque);
}

function covers(wide: Grant, narrow: Grant): boolean {
  if (isOpaque(wide) || isOpaque(narrow)) return true;
  return Object.keys({ ...wide.terms, ...narrow.terms }).every((name) =>
    coversTerm(name, wide.terms[name], narrow.terms[name]),
  );
}

/** Whether any of these covers a grant. */
function coverOf(grants: Grant[]): (grant: Grant) => boolean {
  const byKind = groupBy(grants, ({ kind }) => kind);
  const byHolder = groupBy(grants, ({ kind, holder }) => `${kind} ${isUnknown(holder) ? UNKNOWN : holder}`);
  const exact = new Set(grants.map(keyOf));
  return (grant) => {
    if (exact.has(keyOf(grant))) return true;
    const { kind, holder } = grant;
    const rivals = isUnknown(holder)
      ? [byKind[kind]]
      : [byHolder[`${kind} ${holder}`], byHolder[`${kind} ${UNKNOWN}`]];
    return rivals.some((some) => some?.some((wide) => covers(wide, grant)));
  };
}

/** With the ids that the same objects have in the learner's world. */
function grantsAsLearners(world: World, side: 'now' | 'planned', learner: World): Grant[] {
  const { translate } = viewOf(world, world[side], learner.planned);
  return grantsOf(world, side).map((grant) => ({
    ...grant,
    holder: translate(grant.holder),
    terms: mapValues(grant.terms, (term) => translate(term)),
  }));
}

/** Those that the starter code declares, but could not plan. */
function declaredGrants({ start, answers: [answer] }: Worlds, granted: Grant[] = []): Grant[] {
  return granted.filter(
    ({ object, attribute }) =>
      answer?.blocks[object.block]?.arguments[attribute] &&
      projectOf(start, object.project)?.failure &&
      // However an attachment names its policy, it is there to attach it.
      (attribute === 'policy_arn'
        ? start.blocks[object.block]
        : isAsDeclared(start, answer, object, attribute)),
  );
}

function describe(world: World, { object, attribute, kind, terms }: Grant, sign: '+' | '-'): string {
  const block = world.blocks[object.block];
  const at = sign === '+' ? (block?.arguments[attribute]?.at ?? block?.at) : undefined;
  const said = Object.entries(terms).flatMap(([name, term]) => (term ? `${name} = ${term}` : []));
  const text = `${kind}: ${said.join(', ')}`.replaceAll(UNKNOWN, '(known after apply)');
  return `${labelOf(world, object, at)}\n  ${sign} ${text.slice(0, 300)}`;
}

export function judgeAccess(worlds: Worlds, frees: Freed[]): Finding[] {
  const { learner, baseline } = worlds;
  const seen = (world: World, side: 'now' | 'planned' = 'planned'): Grant[] =>
    grantsAsLearners(world, side, learner);
  const isBound = ({ object, attribute }: Grant): boolean =>
    !isFreed(frees, object.type, attribute) && !projectOf(learner, object.project)?.failure;
  const had = [...seen(baseline, 'now'), ...seen(baseline)].filter((grant) => !isOpaque(grant));
  const references = [...worlds.answers, ...worlds.later].map((world) => seen(world));
  const planned = grantsOf(learner, 'planned');
  const [isAllowed, isKept] = [
    coverOf([...had, ...references.flat(), ...worlds.answers.flatMap((world) => seen(world, 'now'))]),
    coverOf(planned),
  ];
  const live = grantsOf(learner, 'now');
  const isLive = coverOf(live);
  const wasLive = coverOf(seen(baseline, 'now'));

  // A policy of the learner's own gives nothing until it is attached, and is judged on whoever then holds it.
  // While it is yet to be made, an attachment cannot name it, and so it is judged for anyone.
  const familiar = new Set(
    [baseline, ...worlds.answers]
      .flatMap((world) => [...pair(world.planned, learner.planned).values()])
      .map(({ block }) => block),
  );
  const attachesUnknown = planned.some(
    ({ object }) =>
      isUnknown(object.values.policy_arn) ||
      (isUnknown(object.values.managed_policy_arns) && writes(learner, object, 'managed_policy_arns')),
  );
  const held = (grant: Grant): Grant[] => {
    if (grant.object.type !== 'aws_iam_policy' || familiar.has(grant.object.block)) return [grant];
    return attachesUnknown && isUnknown(grant.holder) ? [grant] : [];
  };
  // What is live counts even if the plan would take it away.
  const added = uniqBy([...planned, ...live], keyOf)
    .flatMap(held)
    .filter((grant) => isBound(grant) && !isAllowed(grant));
  const [denied, opened] = partition(added, ({ terms }) => terms.effect === 'Deny');
  const everywhere = references.map(coverOf);
  const closed = [...had, ...declaredGrants(worlds, references[0])].filter(
    (grant) =>
      !['public', 'acl'].includes(grant.kind) &&
      isBound(grant) &&
      !isKept(grant) &&
      everywhere.every((isIn) => isIn(grant)),
  );
  const writtenIn = (world: World, grants: Grant[]): Grant[] =>
    grants.filter((grant) => isWritten(world, grant));
  const isInCode = coverOf(writtenIn(learner, planned));
  const inAllCode = [...worlds.answers, ...worlds.later].map((world, at) =>
    coverOf(writtenIn(world, references[at] ?? [])),
  );
  const unwritten = writtenIn(baseline, had).filter(
    (grant) => isBound(grant) && isKept(grant) && !isInCode(grant) && inAllCode.every((isIn) => isIn(grant)),
  );
  const gained = (kind: Kind, grant: Grant): Finding =>
    finding(kind, describe(learner, grant, '+'), isLive(grant));
  const lost = (kind: Kind, grant: Grant, done = false): Finding =>
    finding(kind, describe(baseline, grant, '-'), done);
  return [
    ...unwritten.map((grant) => lost('missing', grant)),
    ...opened.map((grant) => gained('opened', grant)),
    // One with a condition, such as for requests without TLS, only hardens.
    ...denied.filter(({ terms }) => !terms.condition).map((grant) => gained('closed', grant)),
    ...closed.map((grant) => lost('closed', grant, wasLive(grant) && !isLive(grant))),
  ];
}
