import { Argument, Command, InvalidArgumentError } from 'commander';
import { watchInterruption } from '../../apps/cli/interruption';
import { messageOf } from '../../apps/core/problem';
import { findLessons } from '../../apps/lab/lessons/load';
import { Bench, type Measure, progress, type Settings } from './harness/bench';
import { stopping } from './harness/waiting';
import { board } from './measures/board';
import { burst } from './measures/burst';
import { arrivesInBurst, wholeClass } from './measures/class';
import { echo } from './measures/echo';
import { memory } from './measures/memory';
import { output } from './measures/output';
import { plan } from './measures/plan';
import { start } from './measures/start';
import { verdict } from './measures/verdict';
import { exitStatusOf, markdownOf, type Report, type Result } from './report';

const MEASURES = { start, plan, verdict, echo, output, memory, burst, class: wholeClass, board };
type Name = keyof typeof MEASURES;
const NAMES = Object.keys(MEASURES) as Name[];
const COULD_NOT_RUN = 2;

function count(value: string): number {
  if (!/^[1-9]\d{0,3}$/.test(value)) throw new InvalidArgumentError('Give a whole number from 1 to 9999.');
  return Number(value);
}

function range(value: string): [number, number] {
  const [least = NaN, most = NaN] = /^(\d+)-(\d+)$/.exec(value)?.slice(1).map(Number) ?? [];
  if (!(least <= most)) throw new InvalidArgumentError('Give the least and the most seconds, such as 15-45.');
  return [least, most];
}

function lessons(names: string): string[] {
  try {
    return findLessons(names.split(','));
  } catch (error) {
    throw new InvalidArgumentError(messageOf(error));
  }
}

function parse(args: string[]): { names: Name[]; json: boolean; settings: Settings } {
  const program = new Command('npm run bench --')
    .description('Measures a real server against baselines from the same run. See docs/measurements.md.')
    .addArgument(new Argument('[measures...]', 'what to measure; by default all').choices(NAMES))
    .option('--json', 'print JSON, with every sample')
    .option('--samples <n>', 'samples of each figure (default: 1 to 5, by their cost)', count)
    .option('--learners <sizes>', 'class sizes', (sizes) => sizes.split(',').map(count), [4, 16, 40])
    .option('--pauses <seconds>', 'a learner’s pause between commands', range, [15, 45])
    .option('--real-time', 'sit through every pause, in the smaller classes too', false)
    .option('--seed <n>', 'decides the pauses and the order of commands', count, 1)
    .option('--clicks <n>', 'clicks in the burst', count, 30)
    .option('--lessons <names>', 'bundled lessons whose peak memory is measured (default: six)', lessons)
    .exitOverride(({ exitCode }) => process.exit(exitCode && COULD_NOT_RUN))
    .parse(args, { from: 'user' });
  const { json = false, ...settings } = program.opts<Settings & { json?: boolean }>();
  const names = NAMES.filter((name) => program.args.length === 0 || program.args.includes(name));
  const covered = names.includes('class') && arrivesInBurst(settings) ? 'burst' : undefined;
  return { names: names.filter((name) => name !== covered), json, settings };
}

/** Keeps the rows that came before a failure. */
async function take(bench: Bench, name: string, measure: Measure): Promise<Result> {
  const began = performance.now();
  const result: Result = { name, seconds: 0, rows: [] };
  progress(`${name}...`);
  try {
    await bench.server.runWith(...(await bench.roomFor(name)));
    for await (const row of measure(bench)) {
      result.rows.push(row);
      progress(`  ${row.title}: ${Number(row.value.median.toPrecision(3))} ${row.unit}`);
    }
  } catch (error) {
    result.failure = stopping.signal.aborted ? 'It was interrupted.' : messageOf(error);
    progress(`${name} failed: ${result.failure}`);
  }
  await bench.dismissLearners();
  return { ...result, seconds: Math.round((performance.now() - began) / 1000) };
}

async function run(names: Name[], settings: Settings): Promise<Report> {
  const bench = await Bench.open(settings);
  try {
    const host = await bench.describeHost();
    const results: Result[] = [];
    for (const name of names) {
      if (!stopping.signal.aborted) results.push(await take(bench, name, MEASURES[name]));
    }
    return { host, settings, results };
  } finally {
    await bench.close();
  }
}

/** `build` comes after the arguments are read, so that a slip in them costs no wait. */
export async function main(args: string[], build: () => Promise<void>): Promise<void> {
  const { names, json, settings } = parse(args);
  await build();
  const { status } = watchInterruption();
  void status.then(() => stopping.abort());
  let exitCode = COULD_NOT_RUN;
  try {
    const report = await run(names, settings);
    const text = json ? JSON.stringify(report, undefined, 2) : markdownOf(report);
    await new Promise((done) => process.stdout.write(`${text}\n`, done));
    exitCode = exitStatusOf(report);
  } catch (error) {
    progress(messageOf(error));
  }
  process.exit(stopping.signal.aborted ? await status : exitCode);
}
