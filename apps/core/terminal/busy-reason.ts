import type { RunRefusal } from './messages';

const SCREEN_PROGRAMS = new Set(['vim', 'vi', 'view', 'vimdiff', 'nano', 'less', 'more', 'pager', 'top']);
const WITH_SUBCOMMANDS = new Set(['terraform', 'tofu', 'git', 'aws']);
const INTERPRETER = /^(sh|bash|dash|python[\d.]*)$/;
const MAX_NAME_LENGTH = 60;

function nameOf([program = '', ...args]: string[]): string {
  const name = program.slice(program.lastIndexOf('/') + 1);
  if (INTERPRETER.test(name) && args[0] && !args[0].startsWith('-')) return nameOf(args);
  const subcommand = WITH_SUBCOMMANDS.has(name) && args.find((arg) => !arg.startsWith('-'));
  return (subcommand ? `${name} ${subcommand}` : name).slice(0, MAX_NAME_LENGTH);
}

/** Says what holds the terminal, given the arguments of each foreground process, oldest first. */
export function busyReason(processes: string[][]): RunRefusal {
  const names = processes.map(nameOf).filter(Boolean);
  // In `git log`, it is the pager that the learner has to leave.
  const open = names.find((name) => SCREEN_PROGRAMS.has(name));
  if (open) return { code: 'open', program: open, reason: `${open} is open` };
  const [program] = names;
  return {
    code: program ? 'running' : 'unnamed',
    program,
    reason: `${program ?? 'a command'} is still running`,
  };
}
