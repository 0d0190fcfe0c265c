import { groupBy, mapValues, range } from 'es-toolkit';
import pLimit from 'p-limit';
import type { Bundle } from '../../../apps/core/lesson/bundle';
import type { Facts } from '../../../apps/core/lesson/facts';
import { messageOf } from '../../../apps/core/problem';
import { findLessons, loadBundle } from '../../../apps/lab/lessons/load';
import { atMost, type Row, row } from '../figures';
import type { Bench } from '../harness/bench';
import type { Learner } from '../harness/learner';
import { CYCLE, PLANNED, playUpTo, solve, TAINTED } from '../harness/lessons';
import { memoryOf, sampling } from '../harness/meter';
import { now, pause } from '../harness/waiting';

const RESTING_MB = { [CYCLE]: 300, [TAINTED]: 400 };
type Resting = keyof typeof RESTING_MB;
const REST_SECONDS = 60;
const PEAK_MB = 1024;
const LOOK_MS = 50;
const AT_ONCE = 3;
/** Enough to last into a trial. */
const MAX_PLANS_IN_A_ROUND = 4;

async function planAndRound(bench: Bench, lesson: Resting): Promise<Learner> {
  const learner = await bench.join(lesson);
  await playUpTo(learner, lesson === CYCLE ? 'prove' : 'fix');
  await learner.shell.run('terraform plan', PLANNED[lesson]);
  await learner.act('check');
  return learner;
}

/** Plans while each step's round runs. A plan begun any sooner would hold the round back. */
async function playImpatiently(learner: Learner, bundle: Bundle, facts: Facts): Promise<void> {
  const program = bundle.lesson.sandbox.engine === 'opentofu' ? 'tofu' : 'terraform';
  for (const step of bundle.lesson.steps) {
    await learner.settled();
    const began = now();
    await solve(learner, bundle, step, facts);
    await learner.until('a round', () => learner.roundShownAt > began || learner.hasPassed(step.id));
    for (let plans = 0; plans < MAX_PLANS_IN_A_ROUND && !learner.hasPassed(step.id); plans += 1) {
      await learner.shell.attempt(`${program} plan -input=false -lock=false`);
    }
    await learner.passed(step.id);
  }
}

/** One lesson being played. A reading has memory by sandbox: its own, or during a possible trial all of them. */
interface Play {
  slug: string;
  sandboxId: string;
  readings: { mb: Record<string, number>; overlapping: boolean }[];
}

async function play(bench: Bench, bundle: Bundle, learnersSandboxes: Set<string>): Promise<Play> {
  const learner = await bench.join(bundle.slug);
  const { sandboxId } = learner;
  learnersSandboxes.add(sandboxId);
  // From the setup that the server has just cached.
  const { facts } = (await bench.lab.prepared.get(bundle)).manifest;
  const containers = bench.meter.of(sandboxId);
  const hasTrial = bundle.lesson.steps.some(({ checks }) => checks.some(({ trial }) => trial));
  const readings: Play['readings'] = [];
  const look = (): void => {
    const mayBeOnTrial = hasTrial && learner.view.checking !== undefined;
    const sandboxes = groupBy(mayBeOnTrial ? bench.meter.running() : containers, ({ sandbox }) => sandbox);
    const overlapping = containers.filter(({ cgroup }) => cgroup.runsTerraform()).length > 1;
    readings.push({ mb: mapValues(sandboxes, memoryOf), overlapping });
  };
  await sampling(LOOK_MS, look, () => playImpatiently(learner, bundle, facts));
  await bench.dismiss(learner);
  return { slug: bundle.slug, sandboxId, readings };
}

/** A learner has one trial at a time. It cannot be told from another's, or from a setup, so the largest counts. */
function peakRow({ slug, sandboxId, readings }: Play, isTrial: (id: string) => boolean): Row {
  const totals = readings.map(
    ({ mb }) =>
      (mb[sandboxId] ?? 0) +
      Math.max(
        0,
        ...Object.keys(mb)
          .filter(isTrial)
          .map((id) => mb[id] ?? 0),
      ),
  );
  const overlaps = readings.filter(({ overlapping }) => overlapping).length;
  const limit = atMost(PEAK_MB, 'MB');
  return row(`Peak memory, playing \`${slug}\``, 'MB', [Math.max(...totals)], {
    target: overlaps > 0 ? limit : { ...limit, holds: () => false },
    note: `a round’s Terraform ran beside the learner’s in ${overlaps} of ${readings.length} readings`,
  });
}

export async function* memory(bench: Bench): AsyncGenerator<Row> {
  const learnersSandboxes = new Set<string>();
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
  const bundles = findLessons([]).map(loadBundle);
  const [rested, plays] = await Promise.all([
    Promise.all(range(bench.samples(1)).flatMap(() => slugs.map((slug) => noting(slug, rest(slug))))),
    Promise.all(
      bundles.map((bundle) =>
        noting(
          bundle.slug,
          limit(() => play(bench, bundle, learnersSandboxes)),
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

  await bench.calm();
  // What remains is the pool's, or has a learner in it.
  const remaining = new Set(bench.meter.running().map(({ sandbox }) => sandbox));
  for (const played of plays.flat())
    yield peakRow(played, (id) => !remaining.has(id) && !learnersSandboxes.has(id));
  if (failures.length > 0) throw new Error(failures.join('\n'));
}
