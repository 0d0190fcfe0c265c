import { range } from 'es-toolkit';
import { atMost, type Row, row, timesSlower } from '../figures';
import type { Bench } from '../harness/bench';
import { MB, residentMb } from '../harness/cgroup';
import { sampling } from '../harness/meter';
import type { Shell } from '../harness/shell';
import { withBothShells } from '../harness/ttyd';
import { inTurn } from '../harness/waiting';

const OUTPUT_MB = 50;
/** Numbered lines of 80 bytes, so that one lost, repeated or out of place shows. */
const FILLER = ' the quick brown fox jumps over the lazy dog, and then over the fence...';
const FIRST = 1_000_000;
const END = FIRST + (OUTPUT_MB * MB) / `${FIRST}${FILLER}\n`.length;
/** What "flat" is taken to mean: a server that kept the output would grow by twice this. */
const FLAT_MB = OUTPUT_MB / 2;

async function flood(shell: Shell, whose: string, expected: string): Promise<number> {
  const { seconds, output } = await shell.run(`seq ${FIRST} ${END - 1} | sed 's/$/${FILLER}/'`);
  if (output === expected) return seconds;
  throw new Error(
    `Through ${whose} the output was not whole: ${output.length} bytes came, for ${expected.length}.`,
  );
}

export async function* output(bench: Bench): AsyncGenerator<Row> {
  const expected = range(FIRST, END)
    .map((number) => `${number}${FILLER}\r\n`)
    .join('');
  const { pid } = bench.server;
  const runs = await withBothShells(bench, (ours, ttyd) =>
    inTurn(bench.samples(2), async () => {
      const resident: number[] = [];
      const look = (): void => void resident.push(residentMb(pid));
      const seconds = await sampling(20, look, () => flood(ours, 'the server', expected));
      await bench.calm();
      const baseline = await flood(ttyd, 'ttyd', expected);
      return { seconds, baseline, growth: Math.max(...resident) - (resident[0] ?? NaN) };
    }),
  );
  yield row(
    `${OUTPUT_MB} MB of output, arriving whole`,
    's',
    runs.map(({ seconds }) => seconds),
    {
      against: ['ttyd', runs.map(({ baseline }) => baseline)],
      target: timesSlower(2),
    },
  );
  yield row(
    'Growth of the server’s memory meanwhile',
    'MB',
    runs.map(({ growth }) => growth),
    {
      target: atMost(FLAT_MB, 'MB'),
    },
  );
}
