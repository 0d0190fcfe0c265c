import { expect, test } from 'vitest';
import { podSpec } from './pod-spec';

test.each([
  ['ours:1', []],
  ['theirs:1', ['workspace']],
  ['theirs:0123456789abcdef', []],
  ['theirs@sha256:0', []],
])('with the workspace %s, the registry is asked again for %j', (workspace, asked) => {
  const images = { workspace, checker: 'ours:1', cloud: 'cloud:1' };
  const { spec } = podSpec({ installation: 'a', id: 'b', owner: 'c', images }, { deadlineSeconds: 1 });
  const always = spec?.containers.filter(({ imagePullPolicy }) => imagePullPolicy === 'Always');
  expect(always?.map(({ name }) => name)).toEqual(asked);
});
