import type { Stats } from 'node:fs';
import { range } from 'es-toolkit';
import { expect, test } from 'vitest';
import { HOME, PROJECT } from '../../core/sandbox-paths';
import { fit } from './fit';
import type { Entry } from './walk';

/** Without a size, a folder. */
const entry = (path: string, size?: number): Entry => ({
  path,
  stats: {
    size: size ?? 0,
    isFile: () => size !== undefined,
    isDirectory: () => size === undefined,
  } as Stats,
});
const project = [
  entry(PROJECT),
  entry(`${PROJECT}/main.tf`, 10),
  entry(`${PROJECT}/scripts`),
  entry(`${PROJECT}/scripts/deploy.sh`, 10),
  entry(`${PROJECT}/terraform.tfstate`, 50),
];

test.each<[string, Entry[]]>([
  ['a crowded home folder', range(10_001).map((n) => entry(`${HOME}/a${n}`, 0))],
  ['a crowded project folder', range(10_001).map((n) => entry(`${PROJECT}/a${n}`, 0))],
  ['many thin folders', range(10_001).map((n) => entry(`${HOME}/a${n % 200}/${n}`, 0))],
  ['files that are each smaller than the state', range(9).map((n) => entry(`${HOME}/a${n}`, 20))],
])('the project outlasts %s', (_, junk) => {
  const { kept, overflow } = fit([...junk, ...project], 100);
  expect(project.filter(({ path }) => !kept.has(path))).toEqual([]);
  expect(kept.size).toBeLessThanOrEqual(10_000);
  expect([...kept.values()].reduce((sum, size) => sum + size)).toBeLessThanOrEqual(100);
  expect(overflow).toBeDefined();
});

test('a huge file in the project goes alone', () => {
  const rest = [entry(`${HOME}/.bashrc`, 5), ...project];
  const { kept, overflow } = fit([...rest, entry(`${PROJECT}/dump`, 500)], 100);
  expect([kept.size, overflow?.key]).toEqual([rest.length, 'files.tooLarge']);
});
