import { setTimeout as sleep } from 'node:timers/promises';
import { busyReason } from '../../core/terminal/busy-reason';
import type { RunResult } from '../../core/terminal/messages';
import type { Foreground, PromptTracker } from '../../core/terminal/prompt-tracker';
import { commandProblem } from '../../core/terminal/wire';

export interface CommandLine {
  readonly prompts: PromptTracker;
  foreground(): { kind: Foreground; programs: string[][] };
  acceptsPaste(): boolean;
  type(keys: Buffer): void;
}

/** Lets a command that is about to end do so. */
const GRACE_MS = 500;
const NEW_PROMPT_MS = 3000;
const POLL_MS = 25;
const END_OF_LINE_AND_ERASE = '\x05\x15';

async function reachesPrompt(line: CommandLine, withinMs: number): Promise<boolean> {
  for (const deadline = Date.now() + withinMs; Date.now() < deadline; await sleep(POLL_MS)) {
    if (line.prompts.atPrompt && line.foreground().kind === 'line-editor') return true;
  }
  // Bash with bracketed paste turned off gives no sign of its line editor.
  return line.prompts.atPrompt && line.foreground().kind !== 'program';
}

function keysFor(command: string, acceptsPaste: boolean): string {
  // The shell takes a paste whole, so Tab completes nothing and no command reads the lines after it.
  if (acceptsPaste) return `\x1b[200~${command}\x1b[201~\r`;
  return command.includes('\n') ? `{ ${command}\n}\r` : `${command}\r`;
}

/** Types a command at the prompt, and nowhere else. */
export async function runCommand(line: CommandLine, command: string): Promise<RunResult> {
  const problem = commandProblem(command);
  if (problem) return { typed: false, ...problem };

  let ready = await reachesPrompt(line, line.prompts.phase === 'starting' ? NEW_PROMPT_MS : GRACE_MS);
  if (ready && !line.prompts.atFreshPrompt) {
    // Only Ctrl-C clears everything: a half-typed line, an open quote, a history search.
    line.type(Buffer.from('\x03'));
    ready = await reachesPrompt(line, NEW_PROMPT_MS);
  }
  if (!ready) return { typed: false, ...busyReason(line.foreground().programs) };

  // Keys typed ahead, while the last command ran, are on the line without our having seen them there.
  line.type(Buffer.from(END_OF_LINE_AND_ERASE + keysFor(command.trimEnd(), line.acceptsPaste())));
  return { typed: true };
}
