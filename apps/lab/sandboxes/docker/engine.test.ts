import { expect, test } from 'vitest';
import { pinApiVersion } from './engine-client';
import { chooseWithoutEngine, type DockerSetup } from './engine';

const user: DockerSetup = { root: false, canInstall: false, daemon: false, installedByUs: false };
const debianRoot: DockerSetup = { ...user, root: true, canInstall: true };

test.each<[string, DockerSetup, string]>([
  ['root on Debian with no Docker', debianRoot, 'install'],
  ['root with a daemon that nothing manages', { ...debianRoot, daemon: true }, 'private'],
  [
    'root with the daemon we installed',
    { ...debianRoot, daemon: true, manager: 'systemd', installedByUs: true },
    'private',
  ],
])('%s gets an engine', (_, setup, kind) => {
  expect(chooseWithoutEngine(setup)).toEqual({ kind });
});

test.each<[string, DockerSetup, RegExp]>([
  ['a user with no Docker', user, /missing.*get-docker/],
  ['root on another distribution', { ...user, root: true }, /missing/],
  ['a user with a daemon', { ...user, daemon: true }, /stopped.*service docker start/],
  [
    "root with systemd's daemon",
    { ...debianRoot, daemon: true, manager: 'systemd' },
    /stopped.*systemctl start/,
  ],
  [
    'root on WSL beside Docker Desktop',
    { ...debianRoot, manager: 'desktop' },
    /stopped.*Start Docker Desktop/,
  ],
])('%s is told what to do', (_, setup, advice) => {
  expect(() => chooseWithoutEngine(setup)).toThrow(advice);
});

test.each([
  ['1.12', '1.41', 'v1.41'],
  ['1.24', '1.47', 'v1.41'],
  ['1.44', '1.52', 'v1.44'],
  ['1.12', '1.40', 'v1.40'],
])('an engine that speaks %s to %s is spoken to in %s', (MinAPIVersion, ApiVersion, pinned) => {
  expect(pinApiVersion({ MinAPIVersion, ApiVersion })).toBe(pinned);
});
