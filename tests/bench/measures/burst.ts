import { range } from 'es-toolkit';
import { type Row, row } from '../figures';
import type { Bench } from '../harness/bench';
import type { Learner } from '../harness/learner';
import { TAINTED } from '../harness/lessons';
import { now, pause, together } from '../harness/waiting';

const WITHIN_SECONDS = 10;

/** Returns the learners, each at a prompt. */
export async function* burst(bench: Bench): AsyncGenerator<Row, Learner[]> {
  const { clicks } = bench.settings;
  await bench.prepare(TAINTED);
  await bench.calm();
  const began = now();
  const waits: number[] = [];
  const learners = await together(
    range(clicks).map(async (index) => {
      await pause((index * WITHIN_SECONDS) / clicks);
      const learner = await bench.click(TAINTED);
      waits.push(await learner.ready());
      return learner;
    }),
  );
  const lastPromptAt = now();
  const fullAt = await bench.server.fullPool();
  const title = `${clicks} clicks within ${WITHIN_SECONDS} s`;
  yield row(`${title}: each click to ready`, 's', waits);
  yield row(`${title}: first click to the last prompt`, 's', [lastPromptAt - began]);
  yield row(`${title}: first click to a full pool`, 's', [fullAt - began]);
  return learners;
}
