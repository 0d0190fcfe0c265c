import { stepOf } from '../../../apps/core/lesson/bundle';
import { atMost, type Row, row, timesFaster } from '../figures';
import type { Bench } from '../harness/bench';
import type { Learner } from '../harness/learner';
import { bundleOf, CYCLE, PLANNED, playUpTo, solve, TAINTED } from '../harness/lessons';
import { type Cpu, cpuRows } from '../harness/meter';
import { inCopy, INITIALISED, secondsOf, timed } from '../harness/terraform';
import { inTurn } from '../harness/waiting';

const STEP = 'fix';
/** What "at once" is taken to mean. */
const AT_ONCE_SECONDS = 0.5;

interface Repair {
  /** From the end of the solution to the pass. */
  seconds: number;
  toProgress: number;
  cpu: Cpu;
}

/** A new learner each time, since the server remembers what it has judged. */
async function atTheFix(bench: Bench, lesson: string): Promise<Learner> {
  await bench.dismissLearners();
  const learner = await bench.join(lesson);
  await playUpTo(learner, STEP);
  await bench.calm();
  return learner;
}

async function repair(bench: Bench, learner: Learner): Promise<Repair> {
  const bundle = bundleOf(learner.view.lesson.slug);
  const { endedAt } = await solve(learner, bundle, stepOf(bundle.lesson, STEP));
  let [shownAt, passedAt] = [NaN, NaN];
  const cpu = await bench.meter.cpuOf(async () => {
    shownAt = await learner.until('progress', ({ checking }) => checking || learner.hasPassed(STEP));
    passedAt = await learner.passed(STEP);
    await bench.calm();
  });
  return { seconds: passedAt - endedAt, toProgress: shownAt - endedAt, cpu };
}

async function stockPlans(bench: Bench, learner: Learner, sign: string): Promise<[string, number[]]> {
  const stock = await inCopy(learner, 'stock');
  await timed(bench, learner, `${stock} init`, INITIALISED);
  const plans = await inTurn(bench.samples(2), () => timed(bench, learner, `${stock} plan`, sign));
  return ['one stock plan', secondsOf(plans)];
}

async function* untaint(bench: Bench, samples: number): AsyncGenerator<Row> {
  let learner = await atTheFix(bench, TAINTED);
  // The button runs a whole round, with its plan, and sets off nothing else.
  const press = (): Promise<Cpu> => bench.meter.cpuOf(() => learner.act('check').then(() => bench.calm()));
  yield* cpuRows('per round with a plan', await inTurn(samples, press));
  const repairs = await inTurn(samples, async (index) => {
    if (index > 0) learner = await atTheFix(bench, TAINTED);
    return repair(bench, learner);
  });
  yield row('End of the untaint to `pass`', 's', secondsOf(repairs), {
    against: await stockPlans(bench, learner, 'No changes.'),
    target: timesFaster(3),
  });
}

async function* trial(bench: Bench, samples: number): AsyncGenerator<Row> {
  let learner = await atTheFix(bench, CYCLE);
  const repairs = await inTurn(samples, async (index) => {
    if (index > 0) learner = await atTheFix(bench, CYCLE);
    return repair(bench, learner);
  });
  yield row('End of the cycle’s fix to `pass`, with its trial', 's', secondsOf(repairs), {
    against: await stockPlans(bench, learner, PLANNED[CYCLE]),
    target: timesFaster(1.5),
  });
  yield row(
    'End of the cycle’s fix to progress on screen',
    's',
    repairs.map(({ toProgress }) => toProgress),
    {
      target: atMost(AT_ONCE_SECONDS, 's'),
    },
  );
  yield* cpuRows(
    'per round with a trial, and the next step’s first',
    repairs.map(({ cpu }) => cpu),
  );
}

export async function* verdict(bench: Bench): AsyncGenerator<Row> {
  yield* untaint(bench, bench.samples(3));
  yield* trial(bench, bench.samples(3));
}
