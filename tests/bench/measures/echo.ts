import { type Row, row, type Target } from '../figures';
import type { Bench } from '../harness/bench';
import type { Shell } from '../harness/shell';
import { withBothShells } from '../harness/ttyd';
import { inTurn, pause } from '../harness/waiting';

const KEYS_PER_SAMPLE = 60;
const GAP_SECONDS = 0.015;
const ERASE_LINE = '\x15';
const WITHIN_2_MS: Target = {
  text: 'p95 within 2 ms',
  at: 'p95',
  holds: (value, baseline) => value <= baseline + 2,
};

async function echoMs(shell: Shell): Promise<number> {
  await pause(GAP_SECONDS);
  return (await shell.press('x')) * 1000;
}

export async function* echo(bench: Bench): AsyncGenerator<Row> {
  const lines = await withBothShells(bench, (ours, ttyd) =>
    inTurn(bench.samples(4), async () => {
      // Key by key in turn, so that both meet the same noise.
      const keys = await inTurn(KEYS_PER_SAMPLE, async () => ({
        ours: await echoMs(ours),
        ttyd: await echoMs(ttyd),
      }));
      for (const shell of [ours, ttyd]) await shell.press(ERASE_LINE, '\x1b[K');
      return keys;
    }),
  );
  const keys = lines.flat();
  yield row(
    'Keystroke echo',
    'ms',
    keys.map(({ ours }) => ours),
    {
      against: ['ttyd', keys.map(({ ttyd }) => ttyd)],
      target: WITHIN_2_MS,
    },
  );
}
