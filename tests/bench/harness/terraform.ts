/** Times Terraform in a learner's terminal, as it comes and as stock. */
import { SCRATCH } from '../../../apps/core/sandbox-paths';
import type { Bench } from './bench';
import type { Learner } from './learner';
import type { Cpu } from './meter';

export interface Timed {
  seconds: number;
  /** Until all is calm again, so that work put off until after the prompt counts. */
  cpu: Cpu;
}

const STOCK_CONFIG = '/etc/tfgarden/stock.terraformrc';
export const INITIALISED = 'has been successfully initialized';

/** Call it when all is calm, which is how it leaves things. */
export async function timed(bench: Bench, learner: Learner, line: string, sign: string): Promise<Timed> {
  let seconds = NaN;
  const cpu = await bench.meter.cpuOf(async () => {
    ({ seconds } = await learner.shell.run(line, sign));
    await bench.calm();
  });
  return { seconds, cpu };
}

/** Copies the project, not initialised, to where no round looks. Gives the command for Terraform there. */
export async function inCopy(learner: Learner, kind: 'cached' | 'stock'): Promise<string> {
  const copy = `${SCRATCH}/bench-${kind}`;
  await learner.shell.run(`rm -rf ${copy} && mkdir ${copy} && cp -r ./* ${copy}`);
  if (kind === 'cached') return `terraform -chdir=${copy}`;
  // Terraform would only warn if it were missing.
  await learner.shell.run(`ls ${STOCK_CONFIG}`);
  return `TFGARDEN_STOCK=1 TF_CLI_CONFIG_FILE=${STOCK_CONFIG} terraform -chdir=${copy}`;
}

export function secondsOf(runs: { seconds: number }[]): number[] {
  return runs.map(({ seconds }) => seconds);
}
