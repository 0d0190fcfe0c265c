import { expect, test } from 'vitest';
import type { Leaves } from './conditions';
import { shownOutcome } from '../shown';
import type { State } from '../terraform-json';
import { judgeState } from './state';

const managed = { mode: 'managed', type: 't' };
const state: State = {
  serial: 7,
  lineage: 'abc',
  outputs: { on: { value: false } },
  resources: [
    {
      ...managed,
      name: 'link',
      instances: [{ status: 'tainted', attributes: { id: 'l-1', tags: { 'a.b': 'c' } } }],
    },
    {
      ...managed,
      module: 'module.m[0]',
      name: 'web',
      instances: [
        { index_key: 'a', attributes: { id: 'w-1', size: 1 } },
        { index_key: 'b', status: 'tainted', attributes: { id: 'w-2', size: 2 } },
        { index_key: 'b', deposed: '00ff', attributes: { id: 'w-0' } },
      ],
    },
    { mode: 'data', type: 't', name: 'seen', instances: [{ attributes: { id: 'd-1' } }] },
  ],
};

test.each<[Leaves['state'], string]>([
  [{ address: 't.link', is: 'present' }, 'holds'],
  [{ address: 't.link', is: 'absent' }, 'misses'],
  [{ address: 't.link', is: 'tainted' }, 'holds'],
  [{ address: 't.link', is: 'untainted' }, 'misses'],
  [{ address: 't.gone', is: 'untainted' }, 'misses'],
  [{ address: 't.gone', is: 'tainted' }, 'misses'],
  [{ address: 'module.m.t.web', is: 'untainted' }, 'misses'],
  [{ address: 'module.m[0].t.web["a"]', is: 'untainted' }, 'holds'],
  [{ address: '*', count: 3 }, 'holds'],
  [{ address: '*t.web', count: 0 }, 'misses'],
  [{ id: 'w-2', attribute: 'size', equals: 2 }, 'holds'],
  [{ id: 'w-2', address: 't.link', is: 'present' }, 'misses'],
  [{ id: 'w-0', is: 'present' }, 'misses'],
  [{ id: 'd-1', is: 'present' }, 'misses'],
  [{ address: 'data.t.seen', is: 'present' }, 'holds'],
  [{ address: '*t.web', attribute: 'size', equals: 1 }, 'misses'],
  [{ address: 't.gone', attribute: 'size', less_than: 9 }, 'misses'],
  [{ address: 't.link', attribute: 'tags["a.b"]', equals: 'c' }, 'holds'],
  [{ output: 'on', equals: false }, 'holds'],
  [{ output: 'off', equals: null }, 'misses'],
  [{ property: 'serial', greater_than: 6 }, 'holds'],
  [{ property: 'lineage', equals: 'other' }, 'misses'],
])('%j %s', (check, status) => {
  expect(judgeState(check, state).status).toBe(status);
});

test('with no state yet, everything is absent', () => {
  expect(judgeState({ address: '*', is: 'absent' }, {}).status).toBe('holds');
  expect(shownOutcome(judgeState({ property: 'serial', less_than: 1 }, {}))).toMatchObject({
    status: 'misses',
    actual: 'there is no state',
  });
});
