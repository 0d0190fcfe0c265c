/** What is wrong with the registry and git modules that a lesson calls or keeps. */
import { sumBy, uniqBy } from 'es-toolkit';
import { MAX_FILES_BYTES } from '../../../core/guest-values';
import type { Bundle, ModulePackage } from '../../../core/lesson/bundle';
import { packagePath, versionsOf } from '../../../core/modules/package';
import { DEFAULT_REF } from '../../../core/modules/source';
import { MB } from '../lesson-folder';
import { MODULES_FOLDER } from '../module-packages';
import { type Call, calledWith, chosenFor, hasFolder, lessonCalls, nameOf, placedIn } from './calls';
import type { Module, Obstacle } from './module';
import { foreignSources } from './remotes';
import { secretObstacles } from './secrets';

/** A file in a sandbox takes whole pages of memory. */
const PAGE_BYTES = 4096;

function faultOf(call: Call, packages: ModulePackage[], folder: string): string | undefined {
  const { source, constraint } = call;
  const fix = `Run \`tfgarden modules ${folder}\` to download it, or add --from FOLDER to take it from a copy.`;
  const chosen = chosenFor(call, packages);
  if (chosen)
    return hasFolder(chosen, source.subfolder)
      ? undefined
      : `${MODULES_FOLDER}/${packagePath(chosen)} has no ${source.subfolder ? `folder ${source.subfolder}` : 'files'}. ${fix}`;
  const held = versionsOf(packages, source).map(({ version }) => version);
  if (held.length === 0) return `The lesson lacks the module ${nameOf(call)}. ${fix}`;
  const ref = source.kind === 'git' && source.ref;
  const wanted = ref
    ? `not ${ref === DEFAULT_REF ? 'its default branch' : `the ref ${ref}`}`
    : `no ${constraint ? `version that "${constraint}" allows` : 'release'}`;
  return `The lesson has the module ${source.address} at ${held.join(', ')}, but ${wanted}. ${fix}`;
}

function installedBytes({ files }: ModulePackage): number {
  return sumBy(
    files,
    ({ base64 }) => Math.ceil(Buffer.byteLength(base64, 'base64') / PAGE_BYTES) * PAGE_BYTES,
  );
}

/** `init` copies the whole package for each call, and a snapshot must hold them all. */
function crowding(installs: { call: Call; held: ModulePackage }[]): Obstacle[] {
  const total = sumBy(installs, ({ held }) => installedBytes(held));
  const [largest] = installs.toSorted((a, b) => installedBytes(b.held) - installedBytes(a.held));
  if (!largest || total <= MAX_FILES_BYTES) return [];
  const message = `Each call installs a copy of its module, and these take ${Math.ceil(total / MB)} MB, where a snapshot holds ${MAX_FILES_BYTES / MB}. Delete the submodules and documents that the lesson does not need from ${MODULES_FOLDER}/${packagePath(largest.held)}.`;
  return [{ kind: 'module', at: largest.call.at, message }];
}

export interface CalledModules {
  obstacles: Obstacle[];
  /** The downloaded ones that `init` would install, which have needs of their own. */
  modules: Module[];
}

/** `folder` is the lesson's, as its author named it. */
export function calledModules(bundle: Omit<Bundle, 'slug'>, folder: string): CalledModules {
  const { lesson, modules: packages = [] } = bundle;
  const calls = lessonCalls(bundle).filter(({ isMistake }) => !isMistake);
  // A script's call most often takes the place of one in the starter files.
  const installs = calls.flatMap((call) => {
    const held = !call.at.file.startsWith('../') && chosenFor(call, packages);
    return held ? { call, held } : [];
  });
  // Every learner can install every version.
  const shipped = packages.flatMap((held) => held.files.map((file) => placedIn(held, file)));
  const obstacles = [...crowding(installs), ...shipped.flatMap(secretObstacles)];
  const modules: Module[] = [];
  const opened = new Set<string>();
  for (const call of calls) {
    const message = faultOf(call, packages, folder);
    if (message) obstacles.push({ kind: 'module', at: call.at, message });
    const held = chosenFor(call, packages);
    const key = held && `${packagePath(held)}//${call.source.subfolder}`;
    if (!held || !key || opened.has(key)) continue;
    opened.add(key);
    const inner = calledWith(held, call.source.subfolder, lesson.sandbox.engine);
    modules.push(...inner.modules);
    calls.push(...inner.calls);
  }
  const distinct = uniqBy(modules, ({ ordinary: [first] }) => first?.file);
  return {
    obstacles: uniqBy([...obstacles, ...distinct.flatMap(foreignSources)], ({ at, message }) =>
      JSON.stringify([at, message]),
    ),
    modules: distinct,
  };
}
