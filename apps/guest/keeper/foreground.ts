import { constants } from 'node:os';
import { calledAs, type Process, processes } from '../proc';

export interface ForegroundJob {
  /** The arguments of each process other than an interactive shell, oldest first. */
  programs: string[][];
  /** The name of the interactive shell that has the terminal to itself and sleeps, if one does. */
  waitingShell?: string;
}

const SHELLS = new Set(['bash', 'rbash', 'sh', 'dash']);

/** A shell with job control ignores Ctrl-Z; one that runs a script does not. */
function isInteractiveShell({ pid, group, name, ignoredSignals }: Process): boolean {
  return pid === group && SHELLS.has(name) && (ignoredSignals & (1 << (constants.signals.SIGTSTP - 1))) !== 0;
}

/** Asks the kernel who has the terminal that `sessionLeader` runs on. */
export function foregroundJob(sessionLeader: number): ForegroundJob {
  const all = processes();
  const foregroundGroup = all.find(({ pid }) => pid === sessionLeader)?.foregroundGroup;
  const members = all.filter(({ group, state }) => group === foregroundGroup && state !== 'Z');
  const shell = members.find(isInteractiveShell);
  return {
    programs: members.filter((member) => member !== shell).map(({ pid }) => calledAs(pid)),
    waitingShell: members.length === 1 && shell?.state === 'S' ? shell.name : undefined,
  };
}
