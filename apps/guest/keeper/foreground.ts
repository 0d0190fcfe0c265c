import { readFileSync, readdirSync } from 'node:fs';
import { constants } from 'node:os';
import { calledAs } from '../command-line';

export interface ForegroundJob {
  /** The arguments of each process other than an interactive shell, oldest first. */
  programs: string[][];
  /** The name of the interactive shell that has the terminal to itself and sleeps, if one does. */
  waitingShell?: string;
}

interface Process {
  pid: number;
  name: string;
  state: string;
  group: number;
  foregroundGroup: number;
  ignoredSignals: number;
}

const SHELLS = new Set(['bash', 'rbash', 'sh', 'dash']);

/** Empty for a process that has gone. */
function read(pid: number, file: string): string {
  try {
    return readFileSync(`/proc/${pid}/${file}`, 'utf8');
  } catch {
    return '';
  }
}

/** The fields are those of proc_pid_stat(5), counted from the one after the name. */
function inspect(pid: number): Process {
  const stat = read(pid, 'stat');
  const nameEnd = stat.lastIndexOf(')');
  const fields = stat.slice(nameEnd + 2).split(' ');
  return {
    pid,
    name: stat.slice(stat.indexOf('(') + 1, nameEnd),
    state: fields[0] ?? '',
    group: Number(fields[2]),
    foregroundGroup: Number(fields[5]),
    ignoredSignals: Number(fields[30]),
  };
}

/** A shell with job control ignores Ctrl-Z; one that runs a script does not. */
function isInteractiveShell({ pid, group, name, ignoredSignals }: Process): boolean {
  return pid === group && SHELLS.has(name) && (ignoredSignals & (1 << (constants.signals.SIGTSTP - 1))) !== 0;
}

/** Asks the kernel who has the terminal that `sessionLeader` runs on. */
export function foregroundJob(sessionLeader: number): ForegroundJob {
  const { foregroundGroup } = inspect(sessionLeader);
  const members = readdirSync('/proc')
    .map(Number)
    .filter(Number.isInteger)
    .sort((a, b) => a - b)
    .map(inspect)
    .filter(({ group, state }) => group === foregroundGroup && state !== 'Z');
  const shell = members.find(isInteractiveShell);
  return {
    programs: members.filter((member) => member !== shell).map(({ pid }) => calledAs(pid)),
    waitingShell: members.length === 1 && shell?.state === 'S' ? shell.name : undefined,
  };
}
