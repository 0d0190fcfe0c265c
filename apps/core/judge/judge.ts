import { leafOf } from '../checks/leaves';
import type { Condition, FactSource } from '../checks/conditions';
import type { Json } from '../json';
import { clipText, msg, type Text } from '../messages/message';
import type { Outcome } from '../verdict';
import type { Observer } from '../evidence/observer';
import { allOf, anyOf, Blocked, opposite } from '../evidence/outcome';
import { inSetting } from '../evidence/setting';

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
  const leaf = leafOf(condition);
  if (!leaf) throw new Error('The check has no kind that the checker can judge.');
  try {
    return inSetting(leaf.setting, await leaf.kind.judge(leaf.setting, observer));
  } catch (error) {
    if (!(error instanceof Blocked)) throw error;
    return inSetting(leaf.setting, { status: 'blocked', diagnostic: clipText(error.text) });
  }
}

export type TakenFact = { value: Json } | { missing: Text };

export async function takeFact(source: FactSource, observer: Observer): Promise<TakenFact> {
  const leaf = leafOf(source);
  if (!leaf?.kind.read) throw new Error('The fact has no source.');
  try {
    const [reading, ...others] = await leaf.kind.read(leaf.setting, observer);
    if (!reading || others.length) return { missing: msg('fact.ambiguous', { count: others.length + 1 }) };
    if ('missing' in reading) return { missing: clipText([reading.subject, ': ', reading.missing]) };
    return reading.value === null
      ? { missing: msg('expected.equals', { subject: reading.subject, value: 'null' }) }
      : { value: reading.value };
  } catch (error) {
    if (error instanceof Blocked) return { missing: clipText(error.text) };
    throw error;
  }
}
