/** Plans the repaired project, and makes its mutants. */
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { union } from 'es-toolkit';
import { isJson, isModuleFile, isOverride, unshadowed } from '../../core/hcl/file-names';
import type { Engine } from '../../core/lesson/schema';
import type { Root, Survey, SurveyRequest } from '../../core/mutants/messages';
import { PROJECT } from '../../core/sandbox-paths';
import { rootsOf } from '../checker/roots';
import { unpacked } from '../checker/world/packing';
import { blocksOf, type Module, moduleOf, partOf, valueOf } from './code';
import { mutantsOf, type Repaired } from './generate';
import { summaryOf } from './summary';
import { plan } from './terraform';

const MAX_FILE_LENGTH = 100_000;

function read(dir: string, isRoot: boolean, engine: Engine): Module {
  const names = readdirSync(join(PROJECT, dir), { withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map(({ name }) => name)
    .filter((name) => isModuleFile(name, engine) || (isRoot && /(^terraform|\.auto)\.tfvars$/.test(name)));
  const texts = unshadowed(names)
    .filter((name) => !isJson({ name }) && !isOverride({ name }))
    .sort()
    .map((name) => [join(dir, name), readFileSync(join(PROJECT, dir, name), 'utf8')] as const)
    .filter(([, text]) => text.length <= MAX_FILE_LENGTH);
  return moduleOf(dir, isRoot, Object.fromEntries(texts));
}

function modulesFrom(root: string, engine: Engine): Repaired['modules'] {
  const modules: Repaired['modules'] = [read(root, true, engine)];
  for (const module of modules) {
    for (const { node } of blocksOf(module, 'module')) {
      const source = /^"(\.\.?\/.*?)\/?"$/.exec(valueOf(partOf(node, 'source'))?.text ?? '')?.[1];
      const dir = source && join(module.dir, source);
      if (dir && !modules.some((known) => known.dir === dir)) modules.push(read(dir, false, engine));
    }
  }
  return modules;
}

export async function survey(request: SurveyRequest): Promise<Survey> {
  const { judged, engine } = request;
  // A root that nobody has initialised and no check names belongs to a later step.
  const begun = rootsOf(PROJECT).filter((dir) => existsSync(join(PROJECT, dir, '.terraform')));
  const named = judged.map(({ dir }) => dir).filter((dir) => existsSync(join(PROJECT, dir)));
  const roots: Root[] = [];
  const repaired: Repaired[] = [];
  for (const dir of union(named, begun)) {
    const place = judged.find((one) => one.dir === dir) ?? { dir };
    const shown = await plan(place, engine);
    if (!shown) continue;
    roots.push({ ...place, summary: summaryOf(shown) });
    repaired.push({ modules: modulesFrom(dir, engine), plan: shown });
  }
  const older = request.baseline ? unpacked(request.baseline).now : [];
  const files = repaired
    .flatMap(({ modules }) => modules)
    .flatMap((module) => [...module.files, ...module.variableFiles]);
  return {
    roots,
    files: Object.fromEntries(files.map(({ path, text }) => [path, text])),
    mutants: mutantsOf(repaired, { ...request, older: older.map(({ values }) => values.id) }),
  };
}
