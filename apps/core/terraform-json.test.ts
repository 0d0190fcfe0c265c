import { expect, test } from 'vitest';
import { instancesIn } from './terraform-json';

test.each([
  [0, '[0]'],
  ['a "b" \\ é 庭', '["a \\"b\\" \\\\ é 庭"]'],
  ['${a} %{b} $c', '["$${a} %%{b} $c"]'],
  ['a\nb\u00a0\u{e0001}', '["a\\nb\\u00a0\\U000e0001"]'],
])('the key %j has the address that a plan gives it', (key, expected) => {
  const resources = [{ mode: 'managed', type: 'a_b', name: 'c', instances: [{ index_key: key }] }];
  expect(instancesIn({ resources }).map(({ address }) => address)).toEqual([`a_b.c${expected}`]);
});
