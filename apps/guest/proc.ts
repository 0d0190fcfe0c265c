/** What /proc says of this container’s processes. */
import { readdirSync, readFileSync, readlinkSync } from 'node:fs';
import { basename } from 'node:path';
import { attempt } from 'es-toolkit';

export interface Process {
  pid: number;
  name: string;
  state: string;
  parent: number;
  group: number;
  session: number;
  foregroundGroup: number;
  startTick: number;
  ignoredSignals: number;
}

/** Of a process, or of a thread as `PID/task/TID`. Throws for one that has gone. */
export function statOf(path: number | string): Process {
  const stat = readFileSync(`/proc/${path}/stat`, 'utf8');
  const nameEnd = stat.lastIndexOf(')');
  // Those of proc_pid_stat(5), counted from the one after the name.
  const fields = stat.slice(nameEnd + 2).split(' ');
  return {
    pid: parseInt(stat),
    name: stat.slice(stat.indexOf('(') + 1, nameEnd),
    state: fields[0] ?? '',
    parent: Number(fields[1]),
    group: Number(fields[2]),
    session: Number(fields[3]),
    foregroundGroup: Number(fields[5]),
    startTick: Number(fields[19]),
    ignoredSignals: Number(fields[30]),
  };
}

/** Oldest first, without any that ends as it is read. */
export function processes(): Process[] {
  const pids = readdirSync('/proc').map(Number).filter(Boolean);
  return pids.sort((a, b) => a - b).flatMap((pid) => attempt(() => statOf(pid))[1] ?? []);
}

/** A negative id names a group. One that has just ended is no error. */
export function signal(pid: number, name: NodeJS.Signals): void {
  attempt(() => process.kill(pid, name));
}

/** As on Apple silicon. */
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

export function wordsOf(pid: number | string, file: 'cmdline' | 'environ' = 'cmdline'): string[] {
  return readFileSync(`/proc/${pid}/${file}`, 'utf8').replace(/\0$/, '').split('\0');
}

/** The program's path, then its arguments. Throws for a process that has gone. */
export function commandLineOf(pid: number | string): string[] {
  return withoutEmulator(readlinkSync(`/proc/${pid}/exe`), wordsOf(pid));
}

/** As `commandLineOf`, but with the name that the program was called by. Empty for a process that has gone. */
export function calledAs(pid: number): string[] {
  const [, words] = attempt(() => wordsOf(pid));
  return words ? withoutEmulator(words[0] ?? '', words) : [];
}

export function isTerraform([program = '']: string[]): boolean {
  return /^(terraform|tofu)$/.test(basename(program));
}

export function subcommandIn(args: string[]): string {
  return args.find((argument) => !argument.startsWith('-')) ?? '';
}
