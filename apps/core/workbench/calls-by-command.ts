/** Sorts the gateway's calls by the command that made them. Both lists come from a sandbox. */
import type { TimedCommand } from '../rules/acts';
import type { NotedCall, NotedCalls, CountedCall, CallingCommand, CallsView } from './calls';

const MAX_COMMANDS = 50;
const MAX_COMMAND_LENGTH = 300;
/** Calls of unlogged programs that are further apart than this are shown as two runs. */
const PAUSE_MS = 5000;

const ABSENT = /NotFound|NoSuch|NonExistent|DoesNotExist/;
/** They may run in a second shell while another command calls the cloud. */
const OFFLINE = ['fmt', 'version', '-version', '--version', 'validate', 'get', 'help', 'configure'];
const OPTION = /^--?[a-z][a-z\d-]*(?==|$)/;
/** Options whose values say where or what, and hold no secret. */
const PLAIN = /^--?(chdir|target|replace|out|var-file|refresh|lock|input|region|profile|output|query)$/;
const WITH_SUBCOMMANDS = ['state', 'workspace', 'providers', 'wait'];

/** Marks that would hide or reorder the text around them are made visible. */
function plain(text: string): string {
  return text.replaceAll(/[\t\r\n]+/g, ' ').replaceAll(/[\p{Cc}\p{Cf}\p{Cs}]/gu, '\uFFFD');
}

/** The log has a command after the shell has expanded it, so a value is shown only if it is known to be harmless. */
export function shownCommand([program = '', ...words]: string[], names: string[]): string {
  const isName = (word: string): boolean => {
    const [, bucket = word] = /^s3:\/\/([^/]+)/.exec(word) ?? [];
    return names.includes(bucket);
  };
  let verbs = { aws: 2, az: 4 }[program] ?? 1;
  let option = '';
  const shown = words.map((word) => {
    const before = option;
    // The options of `aws` have two dashes, so a word with one is a value.
    const [name] = (program === 'aws' && !word.startsWith('--') ? null : OPTION.exec(word)) ?? [];
    option = name === word ? word : '';
    if (name) return name === word || PLAIN.test(name) ? word : `${name}=…`;
    if (PLAIN.test(before) || isName(word)) return word;
    if (verbs === 0 || (before && program !== 'aws') || !/^[a-z][a-z\d-]*$/.test(word)) return '…';
    if (!WITH_SUBCOMMANDS.includes(word)) verbs -= 1;
    return word;
  });
  const line = [program, ...shown].join(' ').replaceAll(/( …){2,}/g, ' …');
  return plain(line.length > MAX_COMMAND_LENGTH ? `${line.slice(0, MAX_COMMAND_LENGTH)}…` : line);
}

function outcomeOf({ caller, service, read, error }: NotedCall): CountedCall['outcome'] {
  if (error) return caller === 'terraform' && read && ABSENT.test(error.code) ? 'absent' : 'refused';
  // Taking a role's session changes nothing that a learner would look for.
  return read || service === 'sts' ? 'read' : 'written';
}

function counted(noted: NotedCall[]): CountedCall[] {
  const calls = new Map<string, CountedCall>();
  for (const one of noted) {
    const { service, call, names, error } = one;
    const key = JSON.stringify([service, call, names, error?.code]);
    calls.set(key, {
      service: plain(service),
      call: plain(call),
      names: names.map(plain),
      outcome: outcomeOf(one),
      error: error && { code: plain(error.code), message: plain(error.message) },
      count: (calls.get(key)?.count ?? 0) + 1,
    });
  }
  return [...calls.values()];
}

function programsOf({ caller, service }: NotedCall): string[] {
  // The sandbox's `az` does not say who it is.
  if (caller === 'other') return service === 'azure' ? ['az'] : [];
  return caller === 'terraform' ? ['terraform', 'tofu'] : [caller];
}

interface Run {
  logged?: TimedCommand;
  first: NotedCall;
  calls: NotedCall[];
}

export function callsByCommand({ calls, dropped }: NotedCalls, log: TimedCommand[]): CallsView {
  const commands = log.filter(({ command, startedAt }) => startedAt && !OFFLINE.includes(command[1] ?? ''));
  const runs: Run[] = [];
  const byCommand = new Map<TimedCommand | undefined, Run>();
  for (const call of calls.toSorted((one, other) => one.seq - other.seq)) {
    const programs = programsOf(call);
    const logged = commands.findLast(
      ({ command, startedAt }) => startedAt <= call.time && programs.includes(command[0] ?? ''),
    );
    const run = byCommand.get(logged);
    const follows = run === runs.at(-1) && call.time - (run?.calls.at(-1)?.time ?? 0) < PAUSE_MS;
    if (run && (logged ?? follows)) run.calls.push(call);
    else {
      const begun = { logged, first: call, calls: [call] };
      runs.push(begun);
      byCommand.set(logged, begun);
    }
  }
  const shown = runs.slice(-MAX_COMMANDS).map(({ logged, first, calls: own }): CallingCommand => ({
    id: logged ? `${logged.startedAt}-${commands.indexOf(logged)}` : `call-${first.seq}`,
    command:
      logged &&
      shownCommand(
        logged.command,
        own.flatMap(({ names }) => names),
      ),
    at: new Date(first.time).toISOString(),
    calls: counted(own),
    partial: (logged?.startedAt ?? first.time) <= dropped,
  }));
  return { commands: shown.reverse(), cut: runs.length > MAX_COMMANDS || dropped > 0 };
}
