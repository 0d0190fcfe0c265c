import { existsSync, mkdirSync, readFileSync, rmSync } from 'node:fs';
import { join, relative, resolve } from 'node:path';
import { root, run, SetupError, takeUserFolder, tool } from '../checkout.js';
import { installPythonChecks, pythonChecks } from '../python-checks.js';
import { ALL_STAGES, PROGRAM_STAGES, setUp } from '../stages.js';

/** @typedef {{ title: string, passed: number, failed: number }} Tally */
/** @typedef {'unit' | 'system' | 'slow' | 'faults' | 'soak' | 'kubernetes'} Project */

/** @type {Project[]} All but the first two run only when their folder or a file in it is named. */
const PROJECTS = ['unit', 'system', 'slow', 'faults', 'soak', 'kubernetes'];

const STATIC_CHECKS = {
  ESLint: tool('eslint', '.', '--max-warnings=0'),
  'Import circles': tool('depcruise', 'apps'),
  Prettier: tool('prettier', '--check', '.'),
  TypeScript: tool('tsc'),
  'TypeScript (pages)': tool('tsc', '--project', 'apps/web/tsconfig.json'),
  ...pythonChecks(),
};

/**
 * @param {string} title
 * @param {string[]} command
 * @returns {Promise<Tally>}
 */
async function check(title, command) {
  console.error(`${title}...`);
  return { title, passed: 0, failed: (await run(command, { stdout: 1 })) ? 0 : 1 };
}

/**
 * @param {Project} project
 * @param {string[]} files
 * @returns {Promise<Tally>}
 */
async function runTests(project, files) {
  const report = join(root, 'test-results', `${project}-${process.pid}.json`);
  mkdirSync(join(root, 'test-results'), { recursive: true });
  const flags = ['--reporter=default', '--reporter=json', `--outputFile.json=${report}`];
  // A system test mostly waits for its containers. The other suites load the machine, or stop its engine.
  if (project !== 'unit') flags.push(project === 'system' ? '--maxWorkers=2' : '--no-file-parallelism');
  const succeeded = await run(tool('vitest', 'run', `--project=${project}`, ...flags, ...files), {
    stdout: 1,
  });
  const counts = existsSync(report) ? JSON.parse(readFileSync(report, 'utf8')) : {};
  rmSync(report, { force: true });
  // A run can fail outside any test, as when a file does not load.
  const failed = counts.numFailedTests || (succeeded ? 0 : 1);
  return { title: `The ${project} tests`, passed: counts.numPassedTests ?? 0, failed };
}

/**
 * @param {string} path
 * @returns {Project}
 */
function projectOf(path) {
  const [top, folder] = path.split('/');
  if (top !== 'tests' || folder === 'manual' || folder === 'simulation') return 'unit';
  return PROJECTS.slice(2).find((project) => project === folder) ?? 'system';
}

/**
 * Runs every check and test, or just the test files and folders named.
 * @param {string[]} args
 * @returns {Promise<void>}
 */
export async function main(args) {
  const userFolder = takeUserFolder();
  const paths = args.map((arg) => relative(root, resolve(userFolder, arg)));
  const missing = paths.find((path) => !existsSync(join(root, path)));
  if (missing)
    throw new SetupError(`${missing} does not exist. Name test files or their folders, or nothing.`);
  const everything = paths.length === 0;
  const projects = everything
    ? PROJECTS.slice(0, 2)
    : PROJECTS.filter((project) => paths.map(projectOf).includes(project));

  await setUp(projects.some((project) => project !== 'unit') ? ALL_STAGES : PROGRAM_STAGES);
  if (everything) await installPythonChecks();
  /** @type {[Tally[], Tally[]]} */
  const [light, onContainers] = [[], []];
  /** @type {(project: Project) => string[]} */
  const filesOf = (project) => paths.filter((path) => projectOf(path) === project);
  const runLight = async () => {
    for (const [title, command] of Object.entries(everything ? STATIC_CHECKS : {}))
      light.push(await check(title, command));
    if (projects.includes('unit')) light.push(await runTests('unit', filesOf('unit')));
  };
  const runOnContainers = async () => {
    for (const project of projects)
      if (project !== 'unit') onContainers.push(await runTests(project, filesOf(project)));
  };
  // On a new machine the images take minutes of downloading, which the rest need not wait for.
  await Promise.all([runLight(), runOnContainers()]);

  const tallies = [...light, ...onContainers];
  for (const { title, failed } of tallies) if (failed > 0) console.log(`${title} failed.`);
  const passed = tallies.reduce((sum, tally) => sum + tally.passed, 0);
  const failed = tallies.reduce((sum, tally) => sum + tally.failed, 0);
  console.log(`${passed} passed, ${failed} failed`);
  process.exitCode = failed > 0 ? 1 : 0;
}
