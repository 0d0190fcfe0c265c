/** The commands and flags, from the program that parses them. */
import { Command, type Option } from 'commander';
import { vi } from 'vitest';

/** The entry point parses and exits as it loads, so both are held back. */
async function loadProgram(): Promise<Command> {
  const parse = vi.spyOn(Command.prototype, 'parseAsync').mockResolvedValue(new Command());
  const exit = vi.spyOn(process, 'exit').mockReturnValue(undefined as never);
  try {
    await import('../../apps/cli/main');
    return parse.mock.contexts[0] as Command;
  } finally {
    parse.mockRestore();
    exit.mockRestore();
  }
}

const leaves = (command: Command): Command[] =>
  command.commands.length > 0 ? command.commands.flatMap(leaves) : [command];
const nameOf = (command: Command): string =>
  (command.parent ? `${nameOf(command.parent)} ` : '') + command.name();

function flag(option: Option): string {
  const notes = [
    option.mandatory && 'required',
    option.argChoices?.join(' or '),
    ['string', 'number'].includes(typeof option.defaultValue) && `default: ${String(option.defaultValue)}`,
    option.envVar && `\`${option.envVar}\``,
  ].filter(Boolean);
  const text = `${option.description}${notes.length > 0 ? ` (${notes.join('; ')})` : ''}`;
  return `- \`${option.flags}\`: ${text.replace(') (', '; ')}.`;
}

export async function commands(): Promise<string> {
  const described = new Set<Option>();
  const sections = leaves(await loadProgram()).map((command) => {
    const parts = command.registeredArguments.map((argument) => {
      const name = `${argument.name()}${argument.variadic ? '...' : ''}`;
      return `- \`${argument.required ? `<${name}>` : `[${name}]`}\`: ${argument.description}.`;
    });
    const shared = command.options.filter((option) => described.has(option));
    parts.push(...command.options.filter((option) => !described.has(option)).map(flag));
    if (shared.length > 0) parts.push(`- Also ${shared.map((option) => `\`${option.long}\``).join(', ')}.`);
    for (const option of command.options) described.add(option);
    return `\`${nameOf(command)}\`: ${command.description()}.\n\n${parts.join('\n')}\n`;
  });
  return [
    '## Commands\n\nA flag wins over its environment variable. Shared flags are described under `serve`. Every command takes `--help`, and `tfgarden --version` prints the version.\n',
    ...sections,
  ].join('\n');
}
