import { cloudStatus } from '../../../apps/lab/sandboxes/cloud';
import { DockerDriver } from '../../../apps/lab/sandboxes/docker/docker-driver';
import { openTestInstallation } from '../../support/lab';
import { type Row, row, timesFaster, timesSlower } from '../figures';
import type { Bench } from '../harness/bench';
import { PLANNED, TAINTED } from '../harness/lessons';
import { cpuRows } from '../harness/meter';
import { inTurn, now } from '../harness/waiting';

/** The same three containers with nothing put in them, in an installation that the server leaves alone. */
async function bareStarts(bench: Bench, samples: number): Promise<number[]> {
  const host = await openTestInstallation();
  const driver = new DockerDriver(host.docker, host.installation.id, bench.lab.driver.images);
  try {
    return await inTurn(samples, async () => {
      await bench.calm();
      const began = now();
      const sandbox = await driver.create('bench');
      await cloudStatus(sandbox);
      const seconds = now() - began;
      await sandbox.destroy();
      return seconds;
    });
  } finally {
    await host.close();
  }
}

/** The plan is typed at once. It also proves that the state and the cloud were in place. */
async function clickAndPlan(bench: Bench): Promise<{ ready: number; plan: number }> {
  await bench.calm();
  const learner = await bench.click(TAINTED);
  const ready = await learner.ready();
  const { seconds } = await learner.shell.run('terraform plan', PLANNED[TAINTED]);
  await bench.dismiss(learner);
  return { ready, plan: seconds };
}

export async function* start(bench: Bench): AsyncGenerator<Row> {
  const samples = bench.samples(5);
  await bench.prepare(TAINTED);
  const against: [string, number[]] = ['bare containers', await bareStarts(bench, samples)];

  const pooled = await inTurn(samples, () => clickAndPlan(bench));
  yield row(
    'Click to ready, from the pool',
    's',
    pooled.map(({ ready }) => ready),
    { against, target: timesFaster(3) },
  );
  yield row(
    'First plan after a click, from the pool',
    's',
    pooled.map(({ plan }) => plan),
  );

  const used = await inTurn(bench.samples(1), async () => {
    await bench.calm();
    const cpu = await bench.meter.cpuOf(() => bench.join(TAINTED).then(() => bench.calm()));
    await bench.dismissLearners();
    return cpu;
  });
  yield* cpuRows('per start, with its first round and the refill', used);

  await bench.server.runWith('--pool', '0');
  const cold = await inTurn(samples, () => clickAndPlan(bench));
  yield row(
    'Click to ready, empty pool',
    's',
    cold.map(({ ready }) => ready),
    { against, target: timesSlower(2.5) },
  );
  yield row(
    'First plan after a click, empty pool',
    's',
    cold.map(({ plan }) => plan),
  );
}
