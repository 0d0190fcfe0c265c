/** Terraform in the learner's own folders, leaving no mark in the command log. */
import { resolve } from 'node:path';
import { TextError } from '../../core/errors';
import type { Engine } from '../../core/lesson/schema';
import type { Place } from '../../core/mutants/messages';
import { PROJECT, SCRATCH } from '../../core/sandbox-paths';
import type { Plan } from '../../core/terraform-json';
import { lockedEngine } from '../checker/lock-file';
import { runTerraform } from '../checker/root-module';
import { digestOf } from '../digest';
import type { Run } from '../process';

const PLAN_TIMEOUT_MS = 120_000;
/** An apply that takes longer is sitting in one of the provider's waiters. */
const APPLY_TIMEOUT_MS = 25_000;

const planFileOf = ({ dir }: Place): string => `${SCRATCH}/mutant-${digestOf(dir)}.tfplan`;

function terraform({ dir, workspace }: Place, engine: Engine, args: string[]): Promise<Run> {
  const cwd = resolve(PROJECT, dir);
  const timeoutMs = args[0] === 'apply' ? APPLY_TIMEOUT_MS : PLAN_TIMEOUT_MS;
  const options = { cwd, workspace, timeoutMs, maxOutputBytes: 32 * 2 ** 20 };
  return runTerraform(lockedEngine(cwd) ?? engine, args, options);
}

/** Nothing, if the code does not plan. A plan begins by validating, so invalid code costs no more than `validate`. */
export async function plan(place: Place, engine: Engine, replace?: string): Promise<Plan | undefined> {
  const ran = async (...args: string[]): Promise<Run> => {
    const result = await terraform(place, engine, args);
    if (result.cutOff) throw new TextError(result.cutOff);
    return result;
  };
  const file = planFileOf(place);
  const args = ['plan', '-no-color', '-lock=false', `-out=${file}`];
  if (replace) args.push(`-replace=${replace}`);
  let planned = await ran(...args);
  if (planned.exitCode !== 0 && /(terraform|tofu)\s+init/.test(planned.stderr)) {
    await ran('init', '-lock=false');
    planned = await ran(...args);
  }
  if (planned.exitCode !== 0) return undefined;
  const shown = await ran('show', '-json', file);
  if (shown.exitCode !== 0) throw new Error(`terraform show failed. ${shown.stderr}`);
  return JSON.parse(shown.stdout) as Plan;
}

/** Applies the last plan that was made there. */
export function apply(place: Place, engine: Engine): Promise<Run> {
  return terraform(place, engine, ['apply', '-no-color', '-lock=false', planFileOf(place)]);
}
