import { range } from 'es-toolkit';
import pLimit from 'p-limit';
import type { Bundle } from '../../../apps/core/lesson/bundle';
import { flatten } from '../../../apps/core/checks/conditions';
import type { Facts } from '../../../apps/core/fields/facts';
import { messageOf } from '../../../apps/core/problem';
import { PROJECT } from '../../../apps/core/sandbox-paths';
import { loadBundle } from '../../../apps/lab/lessons/load';
import { sampleLessons } from '../../support/sample-lessons';
import { atMost, type Row, row } from '../figures';
import type { Bench } from '../harness/bench';
import type { Learner } from '../harness/learner';
import { CYCLE, PLANNED, playUpTo, solve, TAINTED } from '../harness/lessons';
import { memoryOf, sampling } from '../harness/meter';
import { setOffTogether } from '../harness/starting-gate';
import { pause } from '../harness/waiting';

const RESTING_MB = { [CYCLE]: 300, [TAINTED]: 400 };
type Resting = keyof typeof RESTING_MB;
const REST_SECONDS = 60;
const PEAK_MB = 1024;
const LOOK_MS = 50;
const AT_ONCE = 3;
/** Enough to last into a trial. */
const MAX_PLANS_IN_A_ROUND = 6;
const TERRAFORM = /^[^\0]*\/(terraform|tofu)\0/;
const PROVIDER = /^[^\0]*\/terraform-provider-(aws|azurerm)/;

async function planAndRound(bench: Bench, lesson: Resting): Promise<Learner> {
  const learner = await bench.join(lesson);
  await playUpTo(learner, lesson === CYCLE ? 'prove' : 'fix');
  await learner.shell.run('terraform plan', PLANNED[lesson]);
  await learner.act('check');
  return learner;
}

/** Plans while each step's round runs. Gives the number of rounds that a plan set off with. */
async function playImpatiently(
  bench: Bench,
  learner: Learner,
  bundle: Bundle,
  facts: Facts,
): Promise<number> {
  const program = bundle.lesson.sandbox.engine === 'opentofu' ? 'tofu' : 'terraform';
  // Where a project has several root modules, the first that a check plans.
  const checks = bundle.lesson.steps.flatMap((step) => step.checks.flatMap(flatten));
  const dir = checks.find((check) => check.plan)?.plan?.dir ?? '.';
  const plan = (): Promise<unknown> =>
    learner.shell.attempt(`${program} -chdir=${PROJECT}/${dir} plan -input=false -lock=false`);
  let meetings = 0;
  for (const step of bundle.lesson.steps) {
    await learner.settled();
    const over = (): boolean => learner.hasPassed(step.id);
    if (
      await setOffTogether(bench, learner, { solve: () => solve(learner, bundle, step, facts), plan, over })
    )
      meetings += 1;
    for (let plans = 1; plans < MAX_PLANS_IN_A_ROUND && !over(); plans += 1) await plan();
    await learner.passed(step.id);
  }
  return meetings;
}

/** One lesson being played. */
interface Play {
  slug: string;
  meetings: number;
  readings: { mb: number; overlapping: boolean }[];
}

async function play(bench: Bench, bundle: Bundle): Promise<Play> {
  const learner = await bench.join(bundle.slug);
  const { sandboxId } = learner;
  // From the setup that the server has just cached.
  const { facts } = (await bench.lab.prepared.get(bundle)).manifest;
  const containers = bench.meter.of(sandboxId);
  const readings: Play['readings'] = [];
  const look = (): void => {
    const overlapping =
      containers.filter(({ cgroup }) => cgroup.runs(TERRAFORM) && cgroup.runs(PROVIDER)).length > 1;
    readings.push({ mb: memoryOf(containers), overlapping });
  };
  const meetings = await sampling(LOOK_MS, look, () => playImpatiently(bench, learner, bundle, facts));
  await bench.dismiss(learner);
  return { slug: bundle.slug, meetings, readings };
}

function peakRow({ slug, meetings, readings }: Play): Row {
  const overlaps = readings.filter(({ overlapping }) => overlapping).length;
  const limit = atMost(PEAK_MB, 'MB');
  return row(`Peak memory, playing \`${slug}\``, 'MB', [Math.max(...readings.map(({ mb }) => mb))], {
    target: overlaps > 0 ? limit : { ...limit, holds: () => false },
    note: `rounds beside a plan: ${meetings}; readings with both providers running: ${overlaps}`,
  });
}

export async function* memory(bench: Bench): AsyncGenerator<Row> {
  const failures: string[] = [];
  const limit = pLimit(AT_ONCE);
  const noting = <T>(slug: string, work: Promise<T>): Promise<T[]> =>
    work.then(
      (result) => [result],
      (error) => {
        failures.push(`${slug}: ${messageOf(error)}`);
        return [];
      },
    );
  const rest = async (slug: Resting): Promise<{ slug: Resting; mb: number }> => {
    const { sandboxId } = await limit(() => planAndRound(bench, slug));
    await pause(REST_SECONDS);
    return { slug, mb: memoryOf(bench.meter.of(sandboxId)) };
  };

  // The lessons are played while the others rest.
  const slugs = [CYCLE, TAINTED] as const;
  const bundles = (bench.settings.lessons ?? sampleLessons()).map(loadBundle);
  const [rested, plays] = await Promise.all([
    Promise.all(range(bench.samples(1)).flatMap(() => slugs.map((slug) => noting(slug, rest(slug))))),
    Promise.all(
      bundles.map((bundle) =>
        noting(
          bundle.slug,
          limit(() => play(bench, bundle)),
        ),
      ),
    ),
  ]);
  for (const slug of slugs) {
    const samples = rested.flat().flatMap((sample) => (sample.slug === slug ? [sample.mb] : []));
    if (samples.length === 0) continue;
    yield row(`Memory of \`${slug}\`, a minute after a plan and a round`, 'MB', samples, {
      target: atMost(RESTING_MB[slug], 'MB'),
    });
  }

  yield* plays.flat().map(peakRow);
  if (failures.length > 0) throw new Error(failures.join('\n'));
}
