/** What a process runs, also where an emulator runs it, as on Apple silicon. */
import { readFileSync, readlinkSync } from 'node:fs';
import { basename } from 'node:path';

const EMULATOR = /^(qemu-x86_64.*|x86_64-binfmt-P|rosetta.*|FEX.*|box64)$/;

/**
 * The kernel shows the emulator as the program. Before the real words may come the emulator's own name, and then the
 * program's path.
 */
export function withoutEmulator(executable: string, words: string[]): string[] {
  if (!EMULATOR.test(basename(executable))) return [executable, ...words.slice(1)];
  const [program = '', ...args] = EMULATOR.test(basename(words[0] ?? '')) ? words.slice(1) : words;
  const isNamedTwice = program.includes('/') && basename(args[0] ?? '') === basename(program);
  return [program, ...args.slice(isNamedTwice ? 1 : 0)];
}

function wordsOf(pid: number | string): string[] {
  return readFileSync(`/proc/${pid}/cmdline`, 'utf8').replace(/\0$/, '').split('\0');
}

/** The program's path, then its arguments. Throws for a process that has gone. */
export function commandLineOf(pid: number | string): string[] {
  return withoutEmulator(readlinkSync(`/proc/${pid}/exe`), wordsOf(pid));
}

/** As `commandLineOf`, but with the name that the program was called by. Empty for a process that has gone. */
export function calledAs(pid: number): string[] {
  try {
    const words = wordsOf(pid);
    return withoutEmulator(words[0] ?? '', words);
  } catch {
    return [];
  }
}

export function isTerraform([program = '']: string[]): boolean {
  return /^(terraform|tofu)$/.test(basename(program));
}
