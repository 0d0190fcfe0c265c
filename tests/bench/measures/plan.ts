import { type Row, row, timesFaster } from '../figures';
import type { Bench } from '../harness/bench';
import { CYCLE, PLANNED, playUpTo } from '../harness/lessons';
import { cpuRows } from '../harness/meter';
import { inCopy, INITIALISED, secondsOf, type Timed, timed } from '../harness/terraform';
import { inTurn } from '../harness/waiting';

/** As it does by itself when a learner pauses. */
const END_BROKER = "kill $(pgrep -f '^garden-provider-cache')";

export async function* plan(bench: Bench): AsyncGenerator<Row> {
  const [samples, stockSamples] = [bench.samples(5), bench.samples(3)];
  const learner = await bench.join(CYCLE);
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
    plan: PLANNED[CYCLE],
    validate: 'configuration is valid',
  })) {
    const ours = await inTurn(samples, () => timed(bench, learner, `terraform ${command}`, sign));
    const theirs = await inTurn(stockSamples, () => timed(bench, learner, `${stock} ${command}`, sign));
    yield row(`\`terraform ${command}\``, 's', secondsOf(ours), {
      against: ['stock', secondsOf(theirs)],
      target: timesFaster(4),
    });
    const afterPause = await inTurn(samples, async () => {
      await learner.shell.attempt(END_BROKER);
      await bench.calm();
      return timed(bench, learner, `terraform ${command}`, sign);
    });
    yield row(`\`terraform ${command}\`, with the cache’s broker to start`, 's', secondsOf(afterPause), {
      against: ['stock', secondsOf(theirs)],
      target: timesFaster(4),
    });
    if (command === 'plan')
      yield* cpuRows(
        'per plan',
        ours.map(({ cpu }) => cpu),
        ['stock', theirs.map(({ cpu }) => cpu)],
      );
  }
}
