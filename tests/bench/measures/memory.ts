import { groupBy, mapValues } from 'es-toolkit';
import type { Bundle } from '../../../apps/core/lesson/bundle';
import { messageOf } from '../../../apps/core/problem';
import { findLessons, loadBundle } from '../../../apps/lab/lessons/load';
import { atMost, type Row, row } from '../figures';
import type { Bench } from '../harness/bench';
import type { Learner } from '../harness/learner';
import { CYCLE, PLANNED, playUpTo, solve, TAINTED } from '../harness/lessons';
import { memoryOf, sampling } from '../harness/meter';
import { now, pause, stopping, together } from '../harness/waiting';

const RESTING_MB = { [CYCLE]: 300, [TAINTED]: 400 };
type Resting = keyof typeof RESTING_MB;
const REST_SECONDS = 60;
const PEAK_MB = 1024;
const LOOK_MS = 50;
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
async function playImpatiently(learner: Learner, bundle: Bundle): Promise<void> {
  const program = bundle.lesson.sandbox.engine === 'opentofu' ? 'tofu' : 'terraform';
  for (const step of bundle.lesson.steps) {
    await learner.settled();
    const began = now();
    await solve(learner, bundle, step);
    await learner.until('a round', () => learner.roundShownAt > began || learner.hasPassed(step.id));
    for (let plans = 0; plans < MAX_PLANS_IN_A_ROUND && !learner.hasPassed(step.id); plans += 1) {
      await learner.shell.attempt(`${program} plan -input=false -lock=false`);
    }
    await learner.passed(step.id);
  }
}

async function peakRow(bench: Bench, bundle: Bundle): Promise<Row> {
  const learner = await bench.join(bundle.slug);
  const own = learner.sandboxId;
  const containers = bench.meter.of(own);
  await bench.calm();
  const looks: Record<string, number>[] = [];
  let overlaps = 0;
  const look = (): void => {
    looks.push(
      mapValues(
        groupBy(bench.meter.running(), ({ sandbox }) => sandbox),
        memoryOf,
      ),
    );
    if (containers.filter(({ cgroup }) => cgroup.runsTerraform()).length > 1) overlaps += 1;
  };
  await sampling(LOOK_MS, look, () => playImpatiently(learner, bundle).then(() => bench.calm()));

  // A sandbox that has gone since was a trial's; the others are the pool's, or resting.
  const remaining = looks.at(-1) ?? {};
  const trialIn = (seen: Record<string, number>): number =>
    Math.max(0, ...Object.entries(seen).flatMap(([id, mb]) => (id in remaining ? [] : [mb])));
  const peak = Math.max(...looks.map((seen) => (seen[own] ?? 0) + trialIn(seen)));
  await bench.dismiss(learner);
  return row(`Peak memory, playing \`${bundle.slug}\``, 'MB', [peak], {
    target: atMost(PEAK_MB, 'MB'),
    note: `Terraform ran in workspace and checker in ${overlaps} of ${looks.length} readings`,
  });
}

export async function* memory(bench: Bench): AsyncGenerator<Row> {
  const resting: Record<Resting, Promise<number>[]> = { [CYCLE]: [], [TAINTED]: [] };
  for (const lesson of [CYCLE, TAINTED] as const) {
    while (resting[lesson].length < bench.samples(2)) {
      const containers = bench.meter.of((await planAndRound(bench, lesson)).sandboxId);
      const reading = pause(REST_SECONDS).then(() => memoryOf(containers));
      // It is awaited only after the lessons, which are played during the minute.
      reading.catch(() => undefined);
      resting[lesson].push(reading);
    }
  }

  const failures: string[] = [];
  for (const bundle of findLessons([]).map(loadBundle)) {
    try {
      yield await peakRow(bench, bundle);
    } catch (error) {
      stopping.signal.throwIfAborted();
      failures.push(`${bundle.slug}: ${messageOf(error)}`);
    }
  }
  for (const lesson of [CYCLE, TAINTED] as const) {
    yield row(
      `Memory of \`${lesson}\`, a minute after a plan and a round`,
      'MB',
      await together(resting[lesson]),
      {
        target: atMost(RESTING_MB[lesson], 'MB'),
      },
    );
  }
  if (failures.length > 0) throw new Error(failures.join('\n'));
}
