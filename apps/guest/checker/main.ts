/** Judges or inspects the copy that `unpack` left, as the request on standard input asks. */
import { readFile } from 'node:fs/promises';
import { json } from 'node:stream/consumers';
import { setFlagsFromString } from 'node:v8';
import type { InspectRequest, JudgeReply, JudgeRequest } from '../../core/guest-messages';
import { judge, takeFact } from '../../core/judge/judge';
import type { Trail } from '../../core/evidence/trail';
import { firstBreak } from '../../core/rules/guard-history';
import { administrator } from './administrator';
import { CODE_DIGEST, forgetAll } from './notebook';
import { createObserver, obstacleTo } from './observer';

/** One that fails part of the way has done what it has done, and the guards judge that. */
async function applyPlans({ apply = [], engine }: JudgeRequest): Promise<void> {
  if (apply.length === 0) return;
  const { moduleOf } = await import('./world/projects');
  for (const project of apply) await obstacleTo(moduleOf(project, engine).apply());
  forgetAll();
}

async function judgeAll(request: JudgeRequest): Promise<JudgeReply> {
  administrator.env = request.administrator;
  administrator.isAnother = request.hasIdentities;
  await applyPlans(request);
  const observer = createObserver(request);
  const codeDigest = await readFile(CODE_DIGEST, 'utf8');
  const reply: JudgeReply = { outcomes: [], facts: {}, breaks: [], codeDigest };
  for (const [name, source] of Object.entries(request.remember))
    reply.facts[name] = await takeFact(source, observer);
  for (const condition of request.conditions) reply.outcomes.push(await judge(condition, observer));

  const { history, survey, timedCommands: commands = [] } = request;
  const { writes = [], notes = [], unnoted = 0 } = JSON.parse(request.trail ?? '{}') as Partial<Trail>;
  for (const guard of history?.guards ?? [])
    reply.breaks.push(await firstBreak(guard, { notes, since: history?.since ?? 0, commands }, observer));
  if (history && unnoted > history.since) reply.unnoted = true;
  if (survey && (!survey.onlyIfAllHold || reply.outcomes.every(({ status }) => status === 'holds')))
    reply.survey = await (await import('./world/survey')).survey(request, survey, writes);
  return reply;
}

export async function main(): Promise<void> {
  // Optimising the HCL parser takes longer than all its parsing.
  setFlagsFromString('--liftoff-only');
  const request = (await json(process.stdin)) as JudgeRequest | InspectRequest;
  // Terraform and script checks inherit it.
  Object.assign(process.env, request.env);
  const reply = 'rows' in request ? (await import('./inspect')).inspect(request) : judgeAll(request);
  console.log(JSON.stringify(await reply));
}
