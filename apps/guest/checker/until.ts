/** Says whether a fault's condition holds, from what the cloud answered. It needs no copy of the files. */
import { json } from 'node:stream/consumers';
import type { Condition } from '../../core/checks/conditions';
import { cloudCallKey, type CloudReply } from '../../core/evidence/documents';
import type { Observer } from '../../core/evidence/observer';
import { Blocked } from '../../core/evidence/outcome';
import { judge } from '../../core/judge/judge';

interface Request {
  until: Condition;
  answers: Record<string, CloudReply | { invalid: string }>;
}

export async function main(): Promise<void> {
  const { until, answers } = (await json(process.stdin)) as Request;
  const cloud: Observer['cloud'] = (call) => {
    const answer = answers[cloudCallKey(call)];
    if (!answer || 'invalid' in answer) throw new Blocked('The cloud gave no answer.');
    return answer;
  };
  console.log((await judge(until, { cloud } as Observer)).status === 'holds');
}
