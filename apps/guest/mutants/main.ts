/** Lists the mutants of the project, or turns it into one, as the request on standard input asks. */
import { json } from 'node:stream/consumers';
import { setFlagsFromString } from 'node:v8';
import type { MutateRequest, SurveyRequest } from '../../core/mutants/messages';
import { mutate } from './mutate';

export async function main(): Promise<void> {
  // Optimising the HCL parser takes longer than all its parsing.
  setFlagsFromString('--liftoff-only');
  const request = (await json(process.stdin)) as SurveyRequest | MutateRequest;
  Object.assign(process.env, request.env);
  // Only the survey needs the parser.
  const reply = 'mutant' in request ? mutate(request) : (await import('./survey')).survey(request);
  console.log(JSON.stringify(await reply));
}
