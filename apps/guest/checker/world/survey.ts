/** Observes the world in the checker's copy, and holds it to the rules. */
import { attempt, uniqBy } from 'es-toolkit';
import type { JudgeReply, JudgeRequest, Survey } from '../../../core/guest-messages';
import { lacksWrites, MAX_WRITES, type Write } from '../../../core/evidence/trail';
import type { Engine } from '../../../core/lesson/schema';
import { type Message, msg } from '../../../core/messages/message';
import { hasOpaqueAccess, judgeAccess } from '../../../core/rules/access';
import { actsIn } from '../../../core/rules/acts';
import { type Finding, pastBound } from '../../../core/rules/findings';
import { judgeRules, told } from '../../../core/rules/rules';
import { leaksIn, SHORTEST_SECRET, spellingsOf, type Text } from '../../../core/rules/secrets';
import { mapTexts } from '../../../core/rules/values';
import { type CloudObject, OUTPUT, PINS, type Project, type World } from '../../../core/rules/world';
import { PROJECT } from '../../../core/sandbox-paths';
import { digestOf } from '../../digest';
import { moduleFiles } from '../../hcl/module';
import { RootModule } from '../root-module';
import { allRootsOf, rootsOf } from '../roots';
import { blocksOf } from './blocks';
import { MAX_READ, storedByHand, writtenByHand } from './copies';
import { shortened } from './objects';
import { packed, unpacked } from './packing';
import { pinsIn } from './pins';
import { backendOf, MAX_WORKSPACES, projectsIn, readProject } from './projects';
import { fileTexts, printedTexts, switchesIn } from './texts';

const MAX_ROOTS = 20;
const MAX_SECRETS = 200;

/** More of something than is read. */
interface Overflow {
  of: string;
  count: number;
  finding: Finding;
}

function overflow(of: string, count: number, most: number, bound: Message): Overflow[] {
  return count > most ? [{ of, count, finding: pastBound('unread', bound) }] : [];
}

/** Without what the trail and the secrets add. `known` are the root modules that the lesson has, if that is known. */
async function observe(
  engine: Engine,
  files: Text[],
  known?: string[],
): Promise<{ world: World; pending: Project[]; unseen: Overflow[] }> {
  const world: World = {
    ...{ projects: [], now: [], planned: [], doomed: [], blocks: {}, backends: {} },
    ...{ switches: switchesIn(files), secrets: [], leaks: [], acts: [], own: [] },
  };
  const pending: Project[] = [];
  const isKnown = (root: string): boolean => known?.includes(root) ?? true;
  const roots = rootsOf(PROJECT, MAX_ROOTS);
  const { length } = allRootsOf(PROJECT);
  const unseen = overflow('roots', length, roots.length, msg('bound.roots', { count: MAX_ROOTS }));
  for (const root of [...roots.filter(isKnown), ...roots.filter((one) => !isKnown(one))]) {
    const [, module] = attempt(() => new RootModule({ dir: root }, engine));
    if (!module) continue;
    const projects = await projectsIn(root, module);
    const bound = msg('bound.workspaces', { root, count: MAX_WORKSPACES });
    unseen.push(...overflow(`workspaces ${root}`, projects.length, MAX_WORKSPACES + 1, bound));
    for (const project of projects.slice(0, MAX_WORKSPACES + 1)) {
      // A folder of the learner's own may be a backup, whose plan nobody will run and whose objects are another's.
      const reading = await readProject(project, engine, isKnown(root));
      const held = new Set(world.planned.map(({ identity }) => identity));
      const isNew = ({ identity, type }: CloudObject): boolean =>
        isKnown(root) || (type !== OUTPUT && !held.has(identity));
      world.projects.push(reading.project);
      for (const side of ['now', 'planned', 'doomed'] as const)
        world[side].push(...reading[side].filter(isNew));
      world.secrets.push(...reading.secrets);
      if (reading.pending) pending.push(project);
    }
    Object.assign(world.blocks, blocksOf(root, module.engine, files));
    const [, pins] = attempt(() => pinsIn(root, moduleFiles(module.folder, module.engine)));
    if (pins) world.blocks[`${root} ${PINS}`] = pins;
    if (isKnown(root)) world.backends[root] = await backendOf(module);
  }
  return { world, pending, unseen };
}

function secretsAmong(candidates: World['secrets'], files: Text[]): World['secrets'] {
  const code = files.flatMap(({ kind, text }) => (kind === 'code' ? text : [])).join('\n');
  return uniqBy(candidates, ({ value }) => value)
    .filter(({ value }) => value.trim().length >= SHORTEST_SECRET)
    .slice(0, MAX_SECRETS)
    .filter(({ value }) => !spellingsOf(value).some((one) => code.includes(one)));
}

function compact(world: World): World {
  const short = (objects: CloudObject[]): CloudObject[] =>
    objects.map((object) => ({ ...object, values: mapTexts(object.values, shortened) }));
  return { ...world, now: short(world.now), planned: short(world.planned), doomed: short(world.doomed) };
}

export async function survey(
  { engine, timedCommands = [] }: JudgeRequest,
  { baseline: given, since, references, beforeApply, onlyAccess }: Survey,
  trail: Write[],
): Promise<NonNullable<JudgeReply['survey']>> {
  const baseline = given === undefined ? undefined : unpacked(given);
  const [start, answers = [], later = []] = references
    ? [unpacked(references.start), references.answers.map(unpacked), references.later.map(unpacked)]
    : [];
  const known =
    start && [start, ...answers, ...later].flatMap(({ projects }) => projects.map(({ root }) => root));
  const files = fileTexts();
  const { world: observed, pending, unseen } = await observe(engine, files, known);
  // Code that does not plan does not say which of its variables are sensitive, but a right answer's does.
  const unsure = baseline?.projects.some(({ failure }) => failure) ? answers : [];
  const secrets = uniqBy(
    [baseline, ...unsure].flatMap((one) => one?.secrets ?? []),
    ({ value }) => value,
  );
  const present = secretsAmong(observed.secrets, files);
  const writes = trail.filter(({ seq }) => seq > since);
  if (lacksWrites(trail, since)) {
    const finding = pastBound('forgotten', msg('bound.writes', { count: MAX_WRITES }));
    unseen.push({ of: 'writes', count: 1, finding });
  }
  const stored = secrets.length && !onlyAccess ? writtenByHand(writes) : [];
  unseen.push(...overflow('stored', stored.length, MAX_READ, msg('bound.stored', { count: MAX_READ })));
  const texts = [...files, ...printedTexts(observed), ...(await storedByHand(stored))];
  const leaks = leaksIn(texts, secrets);
  const isNew = ({ value }: World['secrets'][number]): boolean => !secrets.some((one) => one.value === value);
  const world = compact({
    ...observed,
    ...actsIn(writes, baseline?.own ?? []),
    secrets: present,
    overflows: Object.fromEntries(unseen.map(({ of, count }) => [of, count])),
    leaks: [...leaks, ...leaksIn(texts, present.filter(isNew))],
  });
  if (beforeApply !== undefined) {
    const before = unpacked(beforeApply);
    return { world: packed({ ...before, planned: world.planned }), pending, findings: [] };
  }
  if (!baseline || !start || !references) return { world: packed(world), pending, findings: [] };
  const worlds = { learner: { ...world, leaks }, baseline, start, answers, later };
  // A bound that the lesson itself passes is no fault of the learner's.
  const beyond = unseen
    .filter(({ of, count }) =>
      [start, ...answers, ...later].every((one) => count > (one.overflows?.[of] ?? 0)),
    )
    .map(({ finding }) => finding);
  const opaque = hasOpaqueAccess(world);
  const unapplied =
    opaque && !answers.some(hasOpaqueAccess) ? [pastBound('unread', msg('bound.opaque'))] : [];
  const findings = onlyAccess
    ? [...judgeAccess(worlds, references.frees), ...unapplied]
    : [...judgeRules(worlds, references.frees, timedCommands), ...beyond];
  return { world: packed(world), pending, opaque, filesDigest: digestOf(files), findings: told(findings) };
}
