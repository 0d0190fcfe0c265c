/** Warns of what in the starter files cannot work in a sandbox, which has no network. */
import { join, posix } from 'node:path';
import { distance } from 'fastest-levenshtein';
import type { StarterFile } from '../../../core/lesson/bundle';
import type { Finding } from '../../../core/lesson/findings';
import type { Lesson } from '../../../core/lesson/schema';
import { didYouMean } from '../../../core/fields/suggest';
import { stackOf } from '../../../core/stacks/stacks';
import { type LessonProblem, MAX_PROBLEMS } from '../problems';
import { profileObstacles, serviceObstacles } from './aws';
import { azureObstacles, unannouncedAzure } from './azure';
import type { CalledModules } from './called-modules';
import { find, type Module, type Obstacle } from './module';
import { modulesIn, read } from './outlines';
import { lockObstacles, providerObstacles } from './providers';
import { backendObstacles, moduleObstacles, versionObstacles } from './remotes';
import { unnamedRegions } from './regions';
import { secretObstacles } from './secrets';

const LOCK_FILE = '.terraform.lock.hcl';

function foldersOf(paths: string[]): Set<string> {
  const folders = new Set(['.']);
  for (const path of paths)
    for (let dir = posix.dirname(path); !folders.has(dir); dir = posix.dirname(dir)) folders.add(dir);
  return folders;
}

function obstaclesIn(modules: Module[], files: StarterFile[], sandbox: Lesson['sandbox']): Obstacle[] {
  const hasOwnImage = sandbox.image !== undefined;
  const folders = foldersOf(files.map(({ path }) => path));
  return [
    ...modules.flatMap((module) => [
      ...versionObstacles(module, sandbox),
      ...(hasOwnImage
        ? []
        : [...providerObstacles(module, stackOf(sandbox)), ...profileObstacles(module, sandbox.identities)]),
      ...moduleObstacles(module, folders),
      ...backendObstacles(module),
      ...azureObstacles(module),
    ]),
    ...serviceObstacles(modules, stackOf(sandbox)),
    ...files.flatMap(secretObstacles),
    ...files
      .filter(({ path }) => posix.basename(path) === LOCK_FILE)
      .flatMap((file) => lockObstacles(read(file) ?? [], stackOf(sandbox), hasOwnImage)),
  ];
}

/** A downloaded module declares much that a call leaves unmade, so only what `init` would refuse counts. */
function downloadObstacles({ obstacles, modules }: CalledModules, sandbox: Lesson['sandbox']): Obstacle[] {
  const needs = modules.flatMap((module) => [
    ...versionObstacles(module, sandbox),
    ...(sandbox.image === undefined
      ? providerObstacles({ ...module, isWhole: false }, stackOf(sandbox))
      : []),
  ]);
  return [...obstacles, ...needs];
}

const MAX_SLIP = 2;

/** A name that the starter files lack may be one that an answer brings, so only a near miss is reported. */
function misspeltFrees({ frees = [] }: Lesson, modules: Module[]): Finding[] {
  const types = modules.flatMap(({ ordinary }) => find(ordinary, 'resource', '*'));
  return frees.flatMap(({ type, attribute }, index) => {
    const written = find(types, type, '*', '*').map(({ name }) => name);
    const names: [string, string | undefined, string[]][] = [
      ['type', type, types.map(({ name }) => name)],
      ['attribute', attribute?.split('.')[0], written],
    ];
    return names.flatMap(([setting, name = '', known]): Finding[] => {
      const meant = known.find((other) => distance(name, other) <= MAX_SLIP);
      if (!name || name.includes('*') || known.includes(name) || !meant) return [];
      const message = `The starter files have no "${name}". Did you mean "${meant}"?`;
      return [{ path: ['frees', index, setting], message, severity: 'warning' }];
    });
  });
}

/** `problems` are in the starter files, which are under `folder`; `findings` are in lesson.yaml. */
export function offlineProblems(
  lesson: Lesson,
  files: StarterFile[],
  folder: string,
  called: CalledModules,
): { problems: LessonProblem[]; findings: Finding[] } {
  const { sandbox, intended = [] } = lesson;
  // In a draft, an engine that the schema refused is missing.
  if (!sandbox.engine) return { problems: [], findings: [] };
  const modules = modulesIn(files, sandbox);
  const obstacles = [...obstaclesIn(modules, files, sandbox), ...downloadObstacles(called, sandbox)];
  const covers = ({ file, finding }: (typeof intended)[number], { at, kind }: Obstacle): boolean =>
    finding === kind && posix.normalize(file) === at.file;

  const problems = obstacles
    .filter((obstacle) => !intended.some((entry) => covers(entry, obstacle)))
    .sort(({ at: a }, { at: b }) => a.file.localeCompare(b.file) || a.line - b.line || a.column - b.column)
    // Errors first, so that the limit cannot hide one.
    .sort((a, b) => Number(!a.severity) - Number(!b.severity))
    .slice(0, MAX_PROBLEMS)
    .map(({ kind, at: { file, line, column }, message, severity }): LessonProblem => {
      const excuse = `If it is the lesson’s point, add { file: ${file}, finding: ${kind} } to intended.`;
      return {
        file: join(folder, file),
        line,
        column,
        message: `${message} ${excuse}`,
        severity: severity ?? 'warning',
      };
    });

  const paths = files.map(({ path }) => path);
  const findings = intended.slice(0, MAX_PROBLEMS).flatMap((entry, index): Finding[] => {
    const { file, finding } = entry;
    if (!file || !finding || obstacles.some((obstacle) => covers(entry, obstacle))) return [];
    const message = paths.includes(posix.normalize(file))
      ? `${file} has no ${finding} finding. Remove this.`
      : `There is no ${file} under files/.${didYouMean(file, paths)}`;
    return [{ path: ['intended', index], message, severity: 'warning' }];
  });
  return {
    problems,
    findings: [
      ...findings,
      ...unannouncedAzure(lesson, modules),
      ...unnamedRegions(lesson, modules),
      ...misspeltFrees(lesson, modules),
    ],
  };
}
