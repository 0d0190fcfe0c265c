import { expect, test } from 'vitest';
import { parseCommandLog } from './command-log';

const record = (command: string[]) => [command.length - 1, '/home/student', ...command, ''].join('\0');
const commandsIn = (log: string) => parseCommandLog(log).map(({ command }) => command);

test('a record has the time before it, if there is one', () => {
  const log = `${record(['git', 'log'])}@1800000000123\0${record(['aws', 's3', 'ls'])}`;
  expect(parseCommandLog(log)).toEqual([
    { command: ['git', 'log'], startedAt: 0 },
    { command: ['aws', 's3', 'ls'], startedAt: 1800000000123 },
  ]);
});

test('keeps arguments as they were given', () => {
  const commands = [
    ['terraform'],
    ['jq', '', 'a\nb é'],
    ['diff', '-U', '3', '/tmp/1', '/tmp/2'],
    ['answer', 'q', '7'],
    ['tofu', 'plan'],
  ];
  expect(commandsIn(commands.map(record).join(''))).toEqual(commands);
});

test('a record cut short at any byte loses only itself', () => {
  const [before, after] = [
    ['terraform', 'init'],
    ['aws', 's3', 'ls'],
  ];
  const whole = record(['terraform', 'state', 'show', 'aws_vpc.v10']);
  for (let length = 0; length < whole.length; length += 1) {
    const log = record(before) + whole.slice(0, length);
    expect(commandsIn(log)).toEqual([before]);
    expect(commandsIn(log + record(after))).toEqual([before, after]);
  }
});

test('keeps the newest commands, within bounds', () => {
  const many = commandsIn(Array.from({ length: 1500 }, (_, n) => record(['jq', `${n}`])).join(''));
  expect([many.length, many.at(-1)]).toEqual([1000, ['jq', '1499']]);
  const huge = commandsIn(record(['jq', ...Array<string>(50).fill('x'.repeat(400))]).repeat(30));
  expect([huge.length, huge[0]?.length, huge[0]?.[1]?.length]).toEqual([16, 41, 300]);
});
