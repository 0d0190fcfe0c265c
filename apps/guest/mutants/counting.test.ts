import { expect, test } from 'vitest';
import type { Change, Kind } from '../../core/mutants/messages';
import type { Plan } from '../../core/terraform-json';
import { weigh } from './counting';
import { summaryOf } from './summary';

const VALUES = { name: 'a', size: 30, description: 'one', tags: { Team: 'shop' } };

function planned(action: string, after: object, { address = 'aws_x.a', type = 'aws_x' } = {}) {
  const change = { actions: action.split(','), after: { ...VALUES, ...after } };
  return summaryOf({ resource_changes: [{ address, type, mode: 'managed', change }] } as Plan);
}

function weighed(
  kind: Kind,
  summary = planned('no-op', {}),
  frees: Change[] = [],
  repair = planned('no-op', {}),
) {
  const harmful = !['tag', 'renamed'].includes(kind);
  const mutant = { kind, title: '', roots: ['.'], edits: [] };
  return weigh({ mutant, harmful, frees }, [{ root: { dir: '.', summary: repair }, summary }]);
}

test('a harmful mutant counts only if it changes more than a description', () => {
  expect(weighed('changed').discarded).toBe('no change');
  expect(weighed('changed', planned('update', { description: 'two' })).discarded).toBe('no change');
  expect(weighed('changed', planned('update', { size: 1 }))).toEqual({
    changes: [{ type: 'aws_x', attribute: 'size' }],
    toApply: [expect.objectContaining({ dir: '.' })],
  });
  expect(weighed('remade', planned('delete,create', {})).changes).toEqual([{ type: 'aws_x' }]);
  expect(weighed('ignored')).toEqual({ changes: [], toApply: [] });
});

test('it is not applied where the repair leaves a plan pending', () => {
  expect(weighed('changed', planned('create', { size: 1 }), [], planned('create', {})).toApply).toEqual([]);
});

test.each<[Change, string | undefined]>([
  [{ type: 'aws_x', attribute: 'tags.Team' }, 'freed'],
  [{ type: 'aws_*', attribute: 'tags' }, 'freed'],
  [{ type: 'aws_x' }, 'freed'],
  [{ type: 'aws_x', attribute: 'tags.T' }, undefined],
  [{ type: 'aws_y', attribute: 'tags' }, undefined],
])('with %j free, a changed tag is %s', (freed, discarded) => {
  expect(weighed('changed', planned('update', { tags: { Team: 'b' } }), [freed]).discarded).toBe(discarded);
});

test('an apply that would sit in a waiter is skipped', () => {
  const queue = { type: 'aws_sqs_queue' };
  const repair = planned('no-op', {}, queue);
  expect(weighed('changed', planned('update', { size: 1 }, queue), [], repair).discarded).toBe('slow apply');
});

test('a harmless mutant counts only if its plan says the same', () => {
  const tags = { ...VALUES.tags, ReviewedBy: 'platform' };
  expect(weighed('tag', planned('update', { tags })).discarded).toBeUndefined();
  expect(weighed('renamed', planned('no-op', {}, { address: 'aws_x.b' })).discarded).toBeUndefined();
  expect(weighed('tag', planned('update', { tags, size: 1 })).discarded).toBe('not the same');
  expect(weighed('renamed', planned('delete,create', {})).discarded).toBe('not the same');
});
