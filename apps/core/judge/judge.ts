import type { Condition, FactSource, Leaves } from '../lesson/conditions';
import type { Json } from '../lesson/fields';
import type { Outcome } from '../verdict';
import { judgeRecordedBackend } from './backend';
import { judgeCommand } from './command';
import { compare, type Reading } from './compare';
import { judgeConfiguration } from './configuration';
import { judgeCloud, readCloud, readFile } from './documents';
import type { Observer } from './observer';
import { allOf, anyOf, Blocked, clip, opposite, outcome } from './outcome';
import { judgePlan } from './plan';
import { inSetting } from './setting';
import { judgeState, readState } from './state';

/** Terraform wraps its messages to the terminal's width, inside a frame. */
export function mentions(output: string, phrase: string): boolean {
  const flat = (text: string): string => text.replaceAll(/[\s│]+/g, ' ').trim();
  return flat(output).includes(flat(phrase));
}

function judgeDiagnostics({ command, error }: Leaves['diagnostics'], failure: string | undefined): Outcome {
  const holds = error === undefined ? failure === undefined : mentions(failure ?? '', error);
  const expected = error === undefined ? `${command} succeeds` : `${command} fails with "${error}"`;
  const headline = /^Error: .*/m.exec(failure ?? '')?.[0] ?? 'it fails';
  return {
    ...outcome(holds, expected, failure === undefined ? 'it succeeds' : headline),
    diagnostic: failure && clip(failure),
  };
}

async function judgeCode(check: Leaves['config'], observer: Observer): Promise<Outcome> {
  if (!check.backend) return judgeConfiguration(check, await observer.configuration(check));
  const recorded = await observer.backend(check);
  // First, since a wrong record is a miss even when `init` refuses the code.
  const inUse = judgeRecordedBackend(check.backend, recorded);
  if (inUse.status !== 'holds') return inUse;
  return judgeConfiguration(check, await observer.configuration(check), recorded);
}

async function judgeLeaf(condition: Condition, observer: Observer): Promise<Outcome> {
  const { diagnostics, plan, state, config, cloud, file, command, script } = condition;
  if (diagnostics)
    return judgeDiagnostics(diagnostics, await observer.failure(diagnostics.command, diagnostics));
  if (plan?.saved) {
    const saved = await observer.savedPlan(plan.saved, plan);
    if ('plan' in saved) return judgePlan(plan, saved.plan);
    return outcome(false, `${plan.saved} is a plan of the present code`, saved.missing);
  }
  if (plan) return judgePlan(plan, await observer.plan(plan));
  if (state) return judgeState(state, await observer.state(state));
  if (config) return judgeCode(config, observer);
  if (cloud) return judgeCloud(cloud, observer.cloud(cloud));
  if (file) return compare(readFile(file, await observer.file(file.path)), file);
  if (command) return judgeCommand(command, observer.commands());
  if (!script) throw new Error('The check has no kind that the checker can judge.');
  const { succeeded, output } = await observer.script(script);
  return { status: succeeded ? 'holds' : 'misses', actual: clip(output) || undefined };
}

/** Stops at the first part that settles the whole, since each may cost a run of Terraform. */
async function until(status: Outcome['status'], parts: Condition[], observer: Observer): Promise<Outcome[]> {
  const outcomes: Outcome[] = [];
  for (const part of parts) {
    outcomes.push(await judge(part, observer));
    if (outcomes.at(-1)?.status === status) break;
  }
  return outcomes;
}

export async function judge(condition: Condition, observer: Observer): Promise<Outcome> {
  if (condition.any) return anyOf(await until('holds', condition.any, observer));
  if (condition.all) return allOf(await until('misses', condition.all, observer));
  if (condition.not) return opposite(await judge(condition.not, observer));
  const found = await judgeLeaf(condition, observer).catch((error: unknown): Outcome => {
    if (error instanceof Blocked) return { status: 'blocked', diagnostic: clip(error.message) };
    throw error;
  });
  return inSetting(
    condition.diagnostics ?? condition.plan ?? condition.state ?? condition.config ?? {},
    found,
  );
}

async function readings({ state, cloud, file, script }: FactSource, observer: Observer): Promise<Reading[]> {
  if (state) return readState(state, await observer.state(state));
  if (cloud) return [readCloud(cloud, observer.cloud(cloud))];
  if (file) return [readFile(file, await observer.file(file.path))];
  if (!script) throw new Error('The fact has no source.');
  const { succeeded, output } = await observer.script(script);
  return [succeeded ? { subject: script.run, value: output } : { subject: script.run, missing: output }];
}

export type TakenFact = { value: Json } | { missing: string };

export async function takeFact(source: FactSource, observer: Observer): Promise<TakenFact> {
  try {
    const [reading, ...others] = await readings(source, observer);
    if (!reading || others.length)
      return { missing: `${others.length + 1} resources match, where one was expected` };
    if ('missing' in reading) return { missing: clip(`${reading.subject}: ${reading.missing}`) };
    return reading.value === null ? { missing: `${reading.subject} is null` } : { value: reading.value };
  } catch (error) {
    if (error instanceof Blocked) return { missing: clip(error.message) };
    throw error;
  }
}
