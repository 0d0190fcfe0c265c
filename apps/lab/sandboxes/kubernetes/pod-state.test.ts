import type { V1ContainerState, V1Pod } from '@kubernetes/client-node';
import { expect, test } from 'vitest';
import { msg } from '../../../core/messages/message';
import { podSpec } from './pod-spec';
import { stateOf } from './pod-state';

const images = { workspace: 'w:1', cloud: 'c:1', checker: 'w:1' };
const specOf = (owner: string) =>
  podSpec({ installation: 'i', id: 'x', owner, images }, { deadlineSeconds: 1, jobPriorityClass: 'jobs' });
const RUNNING = { running: { startedAt: new Date(1000) } };

function podWith(cloud: V1ContainerState, ready = 'True'): V1Pod {
  const containerStatuses = Object.entries({ workspace: RUNNING, cloud, checker: RUNNING }).map(
    ([name, state]) => ({ name, state, image: '', imageID: '', ready: true, restartCount: 0 }),
  );
  const conditions = [{ type: 'Ready', status: ready }];
  return { ...specOf('pool'), status: { phase: 'Running', containerStatuses, conditions } };
}

test.each([
  ['pull QPS exceeded', true],
  ['unexpected status: 503 Service Unavailable', true],
  ['failed to resolve reference "c:1": c:1: not found', false],
  ['pull access denied', false],
])('a pull that fails with "%s" may pass: %s', (message, passing) => {
  expect(stateOf(podWith({ waiting: { reason: 'ErrImagePull', message } }))).toMatchObject({
    whole: false,
    running: ['workspace', 'checker'],
    failure: { kind: 'pull', passing, message: msg('failure.podPull', { image: 'c:1', cause: message }) },
  });
});

test('a Pod on a silent node is still whole, but not ready', () => {
  expect(stateOf(podWith(RUNNING, 'False'))).toMatchObject({ whole: true, ready: false });
});

test('its images are those asked for, whatever a webhook made of them', () => {
  const pod = podWith(RUNNING);
  for (const container of pod.spec?.containers ?? []) container.image = `mirror/${container.image}`;
  expect(stateOf(pod).images).toEqual(images);
});

test('only jobs have the priority', () => {
  const owners = ['attempt:a', 'pool', 'pool:r', 'job:r', 'process:1', 'inspection'];
  expect(owners.filter((owner) => specOf(owner).spec?.priorityClassName)).toEqual(owners.slice(3));
});
