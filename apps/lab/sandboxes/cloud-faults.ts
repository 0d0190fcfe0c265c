/** The gateway's side of declared faults. */
import { z } from 'zod';
import type { Fault } from '../../core/lesson/faults';
import { needsOf } from '../../core/checks/leaves';
import { flatten } from '../../core/checks/conditions';
import { type CloudCall, cloudCallKey } from '../../core/evidence/documents';
import { asText } from '../../core/fields/facts';
import { answerTo, requestFor } from './cloud';
import type { Sandbox } from './driver';
import { replyIn } from './reply';

/** With its facts filled in. The gateway keeps its progress under the key. */
export type DeclaredFault = Fault & { key: string };

const questionSchema = z
  .object({
    id: z.string().max(100),
    question: z.object({ key: z.string().max(100), answers: z.record(z.string(), z.unknown()) }),
  })
  .nullable();

export function callsOf({ until }: Fault): CloudCall[] {
  return until ? needsOf(flatten(until)).cloud : [];
}

/** Replaces those in force. A load leaves none in force, but brings back how far each had got. */
export async function declareFaults(sandbox: Sandbox, faults: DeclaredFault[]): Promise<void> {
  const declared = faults.map((fault) => ({
    ...fault,
    ...requestFor({ call: fault.call }),
    object: fault.object === undefined ? undefined : asText(fault.object),
    until:
      fault.until && Object.fromEntries(callsOf(fault).map((call) => [cloudCallKey(call), requestFor(call)])),
  }));
  await answerTo(sandbox, 'faults', { stdin: JSON.stringify(declared) });
}

/** Waits a few seconds for a request that is held until a fault's condition has been judged. */
export async function nextQuestion(sandbox: Sandbox): Promise<z.infer<typeof questionSchema>> {
  return replyIn(questionSchema, await answerTo(sandbox, 'question', { maxOutputBytes: 8 * 2 ** 20 }));
}

export async function settleQuestion(sandbox: Sandbox, id: string, holds: boolean): Promise<void> {
  await answerTo(sandbox, 'settle', { stdin: JSON.stringify({ id, holds }) });
}

/** Whether the present fork's requests meet faults. At first they do not. */
export async function markTrial(sandbox: Sandbox, isOn: boolean): Promise<void> {
  await answerTo(sandbox, isOn ? 'begin-trial' : 'end-trial', {});
}
