import type { IFunctionIdentifier, Terminal } from '@xterm/xterm';

const STATUS_QUERIES: IFunctionIdentifier[] = [
  { final: 'c' },
  { prefix: '>', final: 'c' },
  { final: 'n' },
  { prefix: '?', final: 'n' },
  { intermediates: '$', final: 'p' },
  { prefix: '?', intermediates: '$', final: 'p' },
];
const COLOUR_COMMANDS = [4, 10, 11, 12];

/** The keeper answers a program's questions to the terminal. A second answer would show as typed junk. */
export function ignoreQueries({ parser }: Pick<Terminal, 'parser'>): void {
  for (const query of STATUS_QUERIES) parser.registerCsiHandler(query, () => true);
  parser.registerDcsHandler({ intermediates: '$', final: 'q' }, () => true);
  for (const command of COLOUR_COMMANDS) parser.registerOscHandler(command, (data) => data.includes('?'));
}
