import { Command } from 'commander';
import { afterEach, expect, test, vi } from 'vitest';
import { serveFlags, type ServeOptions } from '../settings/serve';
import { clusterSettings } from './platform';

const NEEDED = ['--namespace=n', '--workspace-image=w:1', '--cloud-image=c:1', '--probe-address=192.0.2.1'];

function settingsFrom(...args: string[]) {
  const command = new Command().exitOverride().configureOutput({ writeErr: () => undefined });
  for (const option of serveFlags) command.addOption(option);
  const options = command.parse(args, { from: 'user' }).opts();
  return clusterSettings({ ...options, capacity: 10, idleMinutes: 600 } as ServeOptions);
}

afterEach(() => void vi.unstubAllEnvs());

test('all that is missing is named at once', () => {
  expect(() => clusterSettings({ cloudImage: 'c' } as ServeOptions)).toThrow(
    'needs --namespace, --workspace-image, --capacity, --probe-address (or --allow-egress).',
  );
});

test('only a yes gives up the proof', () => {
  const isProved = (value: string) => {
    vi.stubEnv('TFGARDEN_ALLOW_EGRESS', value);
    return settingsFrom(...NEEDED).probe !== undefined;
  };
  expect(['1', 'true', '0', 'false', ''].map(isProved)).toEqual([false, false, true, true, true]);
  expect(settingsFrom(...NEEDED, '--allow-egress').probe).toBeUndefined();
  expect(() => isProved('ture')).toThrow('Give 1 or 0');
});

test('a selector is pairs, and a Pod outlives a long idle time', () => {
  expect(settingsFrom(...NEEDED, '--node-selector=a.b/c=d, e=')).toMatchObject({
    nodeSelector: { 'a.b/c': 'd', e: '' },
    lifeMinutes: 600,
  });
  expect(() => settingsFrom(...NEEDED, '--node-selector=ssd')).toThrow('Give labels');
});

test('another stack has images only if they are given', () => {
  const base = { 'terraform-1.9': { workspace: 'w:1', cloud: 'c:1' } };
  expect(settingsFrom(...NEEDED).images).toEqual(base);
  expect(settingsFrom(...NEEDED, '--stack-images=terraform-1.15=w:2+c:2').images).toEqual({
    ...base,
    'terraform-1.15': { workspace: 'w:2', cloud: 'c:2' },
  });
  expect(() => settingsFrom(...NEEDED, '--stack-images=w:2')).toThrow('STACK is terraform-1.15');
});
