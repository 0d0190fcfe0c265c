/** Runs an author's script in the project folder: a setup, a trial, an answer or a check. */
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { json } from 'node:stream/consumers';
import { stripVTControlCharacters } from 'node:util';
import type { ScriptReply, ScriptRequest } from '../core/guest-messages';
import { HOME, PROJECT, SCRATCH } from '../core/sandbox-paths';
import { run } from './process';

const MAX_OUTPUT_BYTES = 8 * 2 ** 20;
const TRANSCRIPT_CHARACTERS = 16_000;

export async function runScript(request: ScriptRequest, keepChildren: boolean): Promise<ScriptReply> {
  const folder = await mkdtemp(`${SCRATCH}/script-`);
  try {
    await writeFile(`${folder}/script`, request.script);
    const options = request.stopOnError ? '-e -o pipefail' : '';
    const { exitCode, cutOff, stdout } = await run(
      'bash',
      ['-c', `cd ${PROJECT} || cd ${HOME}; bash ${options} ${folder}/script 2>&1; exit`],
      {
        cwd: '/',
        // The learner's ~/.aws/config must not change what an author's script reads.
        env: { AWS_DEFAULT_OUTPUT: 'json', ...request.env },
        timeoutMs: request.timeoutMs,
        maxOutputBytes: MAX_OUTPUT_BYTES,
        keepChildren,
      },
    );
    const transcript = stripVTControlCharacters(stdout.slice(-TRANSCRIPT_CHARACTERS)).trim();
    return cutOff
      ? { exitCode: null, transcript: `${transcript}\nThe script ${cutOff}.`.trim() }
      : { exitCode, transcript };
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}

export async function main(): Promise<void> {
  console.log(JSON.stringify(await runScript((await json(process.stdin)) as ScriptRequest, true)));
}
