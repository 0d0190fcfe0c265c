import { expect, test } from 'vitest';
import { placeIn, renamesIn } from './step-handlers';

test.each([
  ['stays at its step when one is put before it', ['new', 'a', 'b'], 'b', 'b'],
  ['follows a renamed step', ['a', 'renamed', 'c'], 'b', 'renamed'],
  ['goes on when its step is removed', ['a', 'c'], 'b', 'c'],
  ['is finished when its step was the last', ['a'], 'b', null],
  ['begins again when no step is left', ['x', 'y'], 'b', 'x'],
  ['stays finished', ['a', 'b'], null, null],
  ['goes on to a step added after its end', ['a', 'b', 'c'], null, 'c'],
])('an attempt %s', (_, steps, current, place) => {
  expect(placeIn(steps, current, ['a', 'b'])).toBe(place);
});

test('a rename is a new id in the place of one that is gone', () => {
  expect(renamesIn(['a', 'b', 'c'], ['x', 'b'])).toEqual([['a', 'x']]);
  expect(renamesIn(['a', 'b'], ['x', 'a', 'b'])).toEqual([]);
});
