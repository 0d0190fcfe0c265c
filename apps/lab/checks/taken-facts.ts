import type { JudgeReply } from '../../core/guest-messages';
import type { Entry } from '../../core/lesson/bundle';
import type { Facts } from '../../core/fields/facts';
import { msg, type Text } from '../../core/messages/message';

/** A fact is stored with the attempt, and may be quoted in every view of it. */
const MAX_FACT_LENGTH = 100_000;

function isStorable(value: unknown): boolean {
  const json = JSON.stringify(value);
  // Of the escapes, only NUL and half of a surrogate pair are more than PostgreSQL takes.
  return json.length <= MAX_FACT_LENGTH && !/\\u(0000|d[89a-f])/.test(json.replaceAll('\\\\', ''));
}

/** The facts that the checker took, and why any could not be taken. */
export function factsIn(reply: JudgeReply, wanted: Entry['remember']): { facts: Facts; missing: Text[] } {
  const facts: Facts = {};
  const missing: Text[] = [];
  for (const name of Object.keys(wanted)) {
    const fact = reply.facts[name] ?? { missing: msg('fact.leftOut') };
    if ('missing' in fact) missing.push(fact.missing);
    else if (isStorable(fact.value)) facts[name] = fact.value;
    else missing.push(msg('fact.unstorable', { name }));
  }
  return { facts, missing };
}
