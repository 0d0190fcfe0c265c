import { type Row, row, timesFaster } from '../figures';
import type { Bench } from '../harness/bench';
import { CYCLE, PLANNED, playUpTo, UPGRADE } from '../harness/lessons';
import { type Cpu, cpuRows } from '../harness/meter';
import { inCopy, INITIALISED, secondsOf, type Timed, timed } from '../harness/terraform';
import { inTurn } from '../harness/waiting';

/** As it does by itself when a learner pauses. */
const END_BROKER = "kill $(pgrep -f '^garden-provider-cache')";

/** A lesson of each stack, and how many times faster than stock its commands must be. */
const STACKS = [
  { stack: 'terraform-1.9', lesson: CYCLE, speedUp: 4 },
  { stack: 'terraform-1.15', lesson: UPGRADE, speedUp: 8 },
] as const;

export async function* plan(bench: Bench): AsyncGenerator<Row> {
  for (const one of STACKS) {
    for await (const measured of commands(bench, one))
      yield { ...measured, title: `${one.stack}: ${measured.title}` };
    await bench.dismissLearners();
  }
}

async function* commands(bench: Bench, { lesson, speedUp }: (typeof STACKS)[number]): AsyncGenerator<Row> {
  const [samples, stockSamples] = [bench.samples(5), bench.samples(3)];
  const learner = await bench.join(lesson);
  await playUpTo(learner, 'prove');

  let stock = '';
  const init = async (kind: 'cached' | 'stock'): Promise<Timed> => {
    const terraform = await inCopy(learner, kind);
    if (kind === 'stock') stock = terraform;
    await bench.calm();
    return timed(bench, learner, `${terraform} init`, INITIALISED);
  };
  yield row('`terraform init`', 's', secondsOf(await inTurn(samples, () => init('cached'))), {
    against: ['stock', secondsOf(await inTurn(stockSamples, () => init('stock')))],
    target: timesFaster(10),
  });

  for (const [command, sign] of Object.entries({
    plan: PLANNED[lesson],
    validate: 'configuration is valid',
  })) {
    const ours = await inTurn(samples, () => timed(bench, learner, `terraform ${command}`, sign));
    const theirs = await inTurn(stockSamples, () => timed(bench, learner, `${stock} ${command}`, sign));
    yield row(`\`terraform ${command}\``, 's', secondsOf(ours), {
      against: ['stock', secondsOf(theirs)],
      target: timesFaster(speedUp),
    });
    const afterPause = await inTurn(samples, async () => {
      await learner.shell.attempt(END_BROKER);
      await bench.calm();
      return timed(bench, learner, `terraform ${command}`, sign);
    });
    yield row(`\`terraform ${command}\`, with the cache’s broker to start`, 's', secondsOf(afterPause), {
      against: ['stock', secondsOf(theirs)],
      target: timesFaster(speedUp),
    });
    if (command !== 'plan') continue;
    const cpuOf = (runs: Timed[]): Cpu[] => runs.map(({ cpu }) => cpu);
    for (const [what, runs] of Object.entries({
      'per plan': ours,
      'per plan, with the broker to start': afterPause,
    }))
      yield* cpuRows(what, cpuOf(runs), ['stock', cpuOf(theirs)], timesFaster(speedUp));
  }
}
