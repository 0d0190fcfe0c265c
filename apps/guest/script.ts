/** Runs an author's script in the project folder: a setup, a trial, an answer or a check. */
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { json } from 'node:stream/consumers';
import { stripVTControlCharacters } from 'node:util';
import type { ScriptReply, ScriptRequest } from '../core/guest-messages';
import { msg } from '../core/messages/message';
import { HOME, PROJECT, SCRATCH } from '../core/sandbox-paths';
import { run } from './process';

/** A setup, a trial or an answer prints plans, and each can be as long as the state. */
const MAX_OUTPUT_BYTES = { work: 32 * 2 ** 20, check: 8 * 2 ** 20 };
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
        name: msg('subject.script'),
        cwd: '/',
        // The learner's ~/.aws/config must not change what an author's script reads.
        env: { AWS_DEFAULT_OUTPUT: 'json', ...request.env },
        timeoutMs: request.timeoutMs,
        maxOutputBytes: keepChildren ? MAX_OUTPUT_BYTES.work : MAX_OUTPUT_BYTES.check,
        keepChildren,
      },
    );
    const transcript = stripVTControlCharacters(stdout.slice(-TRANSCRIPT_CHARACTERS)).trim();
    return cutOff ? { exitCode: null, transcript, cutOff } : { exitCode, transcript };
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}

export async function main(): Promise<void> {
  console.log(JSON.stringify(await runScript((await json(process.stdin)) as ScriptRequest, true)));
}
