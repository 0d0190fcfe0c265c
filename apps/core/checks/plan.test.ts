import { expect, test } from 'vitest';
import type { Leaves } from './conditions';
import { shownOutcome } from '../shown';
import type { Plan } from '../terraform-json';
import { judgePlan } from './plan';

const change = (address: string, actions: string[], more = {}) => ({ address, change: { actions, ...more } });
const kept = change('t.kept', ['no-op']);
const imported = change('t.imported', ['no-op'], { importing: { id: 'i' } });
const moved = { ...change('t.moved', ['no-op']), previous_address: 't.old' };
const forgotten = change('t.forgotten', ['forget']);

test.each<[Plan, string]>([
  [{}, 'no changes'],
  [{ resource_changes: [kept], output_changes: { a: { actions: ['no-op'] } } }, 'no changes'],
  [{ resource_changes: [kept, imported] }, 't.imported: import'],
  [{ resource_changes: [moved] }, 't.moved: move'],
  [{ resource_changes: [forgotten] }, 't.forgotten: forget'],
  [{ resource_changes: [change('t.a', ['create', 'forget'])] }, 't.a: create and forget'],
  [{ output_changes: { a: { actions: ['update'] } } }, 'output.a: update'],
])('plan %# has %j', (plan, actual) => {
  const isEmpty = actual === 'no changes';
  expect(shownOutcome(judgePlan({ empty: true }, plan))).toMatchObject({
    status: isEmpty ? 'holds' : 'misses',
    actual,
  });
  expect(judgePlan({ empty: false }, plan).status).toBe(isEmpty ? 'misses' : 'holds');
});

const plan: Plan = {
  resource_changes: [
    kept,
    imported,
    moved,
    forgotten,
    change('t.new', ['create'], {
      after: { target: [{ input: 'x' }], tags: { a: '1' }, note: null },
      after_unknown: { id: true, rules: true, target: [{}], tags: { b: true } },
    }),
    change('t.swapped[0]', ['delete', 'create']),
    change('t.swapped[1]', ['create', 'delete']),
    change('t.many[0]', ['update'], { after: { size: 2 } }),
    change('t.many[1]', ['delete'], { after: null }),
    change('data.t.late', ['read']),
  ],
  output_changes: {
    name: { actions: ['create'], after: 'n', after_unknown: false },
    partly: { actions: ['create'], after: {}, after_unknown: { id: true } },
    gone: { actions: ['delete'], after: null },
  },
};

test.each<[Leaves['plan'], string]>([
  [{ counts: { add: 3, change: 1, destroy: 3, import: 1, move: 1, forget: 1 } }, 'holds'],
  [{ counts: { add: 3, destroy: 0 } }, 'misses'],
  [{ address: 't.swapped', action: 'replace' }, 'holds'],
  [{ address: 't.swapped', action: 'create' }, 'misses'],
  [{ address: 't.many', action: 'update' }, 'misses'],
  [{ address: 't.kept', action: 'no-op' }, 'holds'],
  [{ address: 't.moved', action: 'no-op' }, 'misses'],
  [{ address: 't.imported', action: 'import' }, 'holds'],
  [{ address: 'data.t.late', action: 'read' }, 'holds'],
  [{ address: 't.absent', action: 'no-op' }, 'misses'],
  [{ address: 't.swapped' }, 'holds'],
  [{ address: 't.many[1]' }, 'misses'],
  [{ address: 't.forgotten' }, 'misses'],
  [{ address: 't.many', attribute: 'size', equals: 2 }, 'holds'],
  [{ address: 't.new', attribute: 'target[0].input', equals: 'x' }, 'holds'],
  [{ address: 't.new', attribute: 'tags.a', equals: '1' }, 'holds'],
  [{ address: 't.new', attribute: 'note', equals: null }, 'holds'],
  [{ address: 't.new', attribute: 'typo', equals: null }, 'misses'],
  [{ output: 'name', equals: 'n' }, 'holds'],
  [{ output: 'gone', equals: null }, 'misses'],
])('%j %s', (check, status) => {
  expect(judgePlan(check, plan).status).toBe(status);
});

test.each<Leaves['plan']>([
  { address: 't.new', attribute: 'id', equals: null },
  { address: 't.new', attribute: 'rules[0].port', equals: 1 },
  { address: 't.new', attribute: 'tags', equals: { a: '1' } },
  { output: 'partly', equals: {} },
])('%j misses on an unknown value', (check) => {
  expect(shownOutcome(judgePlan(check, plan))).toMatchObject({
    status: 'misses',
    actual: 'it is known only after apply',
  });
});

test('a deposed object does not stand for the live one at its address, but is still a change', () => {
  const deposed = { ...change('t.kept', ['delete']), deposed: '00ff' };
  const both = { resource_changes: [kept, deposed] };
  expect(judgePlan({ address: 't.kept', action: 'no-op' }, both).status).toBe('holds');
  expect(shownOutcome(judgePlan({ empty: true }, both))).toMatchObject({
    actual: 't.kept (deposed): delete',
  });
  const alone = { resource_changes: [deposed] };
  expect(judgePlan({ address: 't.kept', action: 'delete' }, alone).status).toBe('holds');
});
