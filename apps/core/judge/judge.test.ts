import { mapValues } from 'es-toolkit';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { outcomeSchema } from '../guest-messages';
import type { Condition, FactSource } from '../checks/conditions';
import { english } from '../messages/catalogs';
import { shownOutcome } from '../shown';
import { judge, takeFact } from './judge';
import type { Observer } from '../evidence/observer';
import { Blocked } from '../evidence/outcome';
import { checkResultOf, missedIds, verdictOf, waiting } from './results';

const CYCLE = '╷\n│ Error: Cycle: t.a,\n│ t.b\n╵';
const FILES: Record<string, string> = { log: 'hello\n', json: '{"serial":3}', long: 'x'.repeat(9000) };
const instances = [0, 1].map((key) => ({ index_key: key, attributes: { id: `i-${key}`, note: null } }));
const observer: Observer = {
  failure: async (command) => (command === 'plan' ? CYCLE : undefined),
  plan: () => Promise.reject(new Blocked(CYCLE)),
  savedPlan: async (path) => (path === 'fresh' ? { plan: {} } : { missing: 'the code has changed' }),
  state: async () => ({ resources: [{ mode: 'managed', type: 't', name: 'a', instances }] }),
  configuration: () => Promise.reject(new Error('out of memory')),
  backend: async () => undefined,
  cloud: ({ call }) =>
    call === 's3api list-buckets'
      ? { output: { Buckets: [{ Name: 'b' }] } }
      : { error: { code: 'NoSuchBucket', message: 'gone' } },
  file: async (path) => (FILES[path] ? { text: FILES[path] } : { missing: 'there is no such file' }),
  commands: () => [['terraform', 'plan']],
  script: async ({ run }) => ({ succeeded: run === 'yes.sh', output: 'said' }),
};
const holds = { file: { path: 'log' } };
const misses = { file: { path: 'none' } };
const blocked = { plan: { empty: true } };
const broken = { config: { address: 't.a' } };
const script = (run: string) => ({ script: { run, timeout_seconds: 1 } });

test.each<[Condition, string]>([
  [{ diagnostics: { command: 'validate' } }, 'holds'],
  [{ diagnostics: { command: 'validate', error: 'Cycle' } }, 'misses'],
  [{ diagnostics: { command: 'plan' } }, 'misses'],
  [{ diagnostics: { command: 'plan', error: 'Cycle: t.a, t.b' } }, 'holds'],
  [{ diagnostics: { command: 'plan', error: 'Unsupported' } }, 'misses'],
  [{ plan: { saved: 'fresh', empty: true } }, 'holds'],
  [{ plan: { saved: 'stale', empty: true } }, 'misses'],
  [{ cloud: { call: 's3api list-buckets', query: 'Buckets[].Name', includes: 'b' } }, 'holds'],
  [{ cloud: { call: 's3api list-buckets', query: 'length(Nothing)', equals: 0 } }, 'misses'],
  [{ cloud: { call: 's3api list-buckets', error: 'NoSuchBucket' } }, 'misses'],
  [{ cloud: { call: 's3api head-bucket', error: 'NoSuchBucket' } }, 'holds'],
  [{ cloud: { call: 's3api head-bucket', error: 'AccessDenied' } }, 'misses'],
  [{ cloud: { call: 's3api head-bucket' } }, 'misses'],
  [{ file: { path: 'json', query: 'serial', greater_than: 2 } }, 'holds'],
  [{ file: { path: 'log', query: 'serial', equals: null } }, 'misses'],
  [{ command: { program: 'terraform', args: ['plan'] } }, 'holds'],
  [script('yes.sh'), 'holds'],
  [script('no.sh'), 'misses'],
  [{ not: blocked }, 'blocked'],
  [{ any: [blocked, holds] }, 'holds'],
  [{ any: [misses, blocked] }, 'blocked'],
  [{ all: [blocked, misses] }, 'misses'],
  [{ all: [holds, blocked] }, 'blocked'],
  [{ any: [holds, broken] }, 'holds'],
])('%j %s', async (condition, status) => {
  expect((await judge(condition, observer)).status).toBe(status);
});

test('a fault of ours is never turned into an outcome', async () => {
  await expect(judge({ not: broken }, observer)).rejects.toThrow('out of memory');
});

test('any, all and not follow three-valued logic at any depth, within the size of a reply', async () => {
  type Valued = [Condition, number];
  const { tree } = fc.letrec<{ tree: Valued }>((tie) => {
    const parts = fc.array(tie('tree'), { minLength: 1, maxLength: 3 });
    return {
      tree: fc.oneof(
        { maxDepth: 4 },
        fc.constantFrom<Valued>(
          [holds, 2],
          [blocked, 1],
          [misses, 0],
          [{ file: { path: 'long', equals: 'y' } }, 0],
        ),
        tie('tree').map(([not, value]): Valued => [{ not }, 2 - value]),
        parts.map((some): Valued => [
          { any: some.map(([part]) => part) },
          Math.max(...some.map(([, value]) => value)),
        ]),
        parts.map((some): Valued => [
          { all: some.map(([part]) => part) },
          Math.min(...some.map(([, value]) => value)),
        ]),
      ),
    };
  });
  await fc.assert(
    fc.asyncProperty(tree, async ([condition, value]) => {
      expect(outcomeSchema.parse(await judge(condition, observer)).status).toBe(
        ['misses', 'blocked', 'holds'][value],
      );
    }),
    { seed: 1 },
  );
});

const result = async (id: string, condition: Condition) =>
  checkResultOf({ id, message: 'Oops.' }, await judge(condition, observer));

test.each<[Condition, Condition, string, string[]]>([
  [holds, holds, 'pass', []],
  [misses, holds, 'fail', ['check']],
  [blocked, holds, 'fail', []],
  [holds, misses, 'damaged', ['guard']],
  [holds, blocked, 'fail', []],
  [holds, { not: blocked }, 'fail', []],
])('the check %j and the guard %j give %s', async (check, guard, kind, missed) => {
  const verdict = verdictOf([await result('check', check)], [await result('guard', guard)]);
  expect([verdict.kind, missedIds(verdict)]).toEqual([kind, missed]);
});

test('only a miss shows the message, and a waiting trial is no pass', async () => {
  expect((await result('a', misses)).message).toBe('Oops.');
  expect(await result('quiet-plan', blocked)).toEqual({
    id: 'quiet-plan',
    goal: 'Quiet plan',
    status: 'blocked',
    diagnostic: CYCLE,
  });
  expect(verdictOf([waiting({ id: 'a', message: '' })], []).kind).toBe('fail');
});

test.each<[FactSource, object]>([
  [{ state: { address: 't.a[1]', attribute: 'id' } }, { value: 'i-1' }],
  [{ state: { address: 't.a', attribute: 'id' } }, { missing: '2 resources match, where one was expected' }],
  [{ state: { address: 't.b', attribute: 'id' } }, { missing: 'id of t.b: it is not in the state' }],
  [{ state: { address: 't.a[0]', attribute: 'note' } }, { missing: 't.a[0].note is null' }],
  [{ cloud: { call: 's3api list-buckets', query: 'Buckets[].Name' } }, { value: ['b'] }],
  [{ file: { path: 'json', query: 'serial' } }, { value: 3 }],
  [script('yes.sh'), { value: 'said' }],
  [script('no.sh'), { missing: 'no.sh: said' }],
])('the fact %j is %j', async (source, fact) => {
  expect(
    mapValues(await takeFact(source, observer), (part, name) => (name === 'missing' ? english(part) : part)),
  ).toEqual(fact);
});

test.each<[string, string | undefined, Record<string, string | null> | undefined, string]>([
  ['in the code and the record', 'new', { key: 'new' }, 'holds'],
  ['given only to init', undefined, { key: 'new' }, 'holds'],
  ['given to init over another in the code', 'old', { key: 'new' }, 'misses'],
  ['in the code, and overridden', 'new', { key: 'old' }, 'misses'],
  ['never given', undefined, { key: null }, 'misses'],
  ['not recorded', 'new', undefined, 'misses'],
  ['recorded, with code that init refuses', 'refused', { key: 'new' }, 'blocked'],
  ['not recorded, with code that init refuses', 'refused', { key: 'old' }, 'misses'],
])('a backend’s key that is %s', async (_name, written, recorded, status) => {
  const settings = written ? [{ path: 'backend.key', references: [], items: [`"${written}"`] }] : [];
  const configuration: Observer['configuration'] = async () => {
    if (written === 'refused') throw new Blocked('Backend configuration changed');
    return { '': [{ name: 'backend', arguments: settings }] };
  };
  const seen = { ...observer, configuration, backend: async () => recorded };
  expect((await judge({ config: { backend: { key: 'new' } } }, seen)).status).toBe(status);
});

test.each<[Condition, string | undefined]>([
  [
    { diagnostics: { command: 'plan', vars: { names: ['a'], note: "it's" } } },
    String.raw`with -var 'names=["a"]' -var 'note=it'\''s': plan succeeds`,
  ],
  [{ plan: { empty: true, vars: { size: 2 } } }, "with -var 'size=2': plan succeeds"],
  [{ plan: { empty: true, dir: 'a' } }, undefined],
  [
    { not: { state: { address: 't.a', is: 'present', dir: 'a', workspace: 'blue' } } },
    'not so: in the folder a: in the workspace blue: t.a is present',
  ],
])('%j says what it set', async (condition, expected) => {
  expect(shownOutcome(await judge(condition, observer)).expected).toBe(expected);
});
