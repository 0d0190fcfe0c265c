/** Modules and state that a sandbox cannot reach, and engine versions that it lacks. */
import { posix } from 'node:path';
import type { Lesson } from '../../../core/lesson/schema';
import { engineVersions, stackOf } from '../../../core/stacks/stacks';
import { isLocal, remoteSource } from '../../../core/modules/source';
import { callsIn } from './calls';
import { type Entry, find, inEffect, type Module, type Obstacle } from './module';
import { excludes, otherStack } from './versions';

type Sandbox = Lesson['sandbox'];

const REMOTE_BACKENDS = [
  'azurerm',
  'consul',
  'cos',
  'gcs',
  'http',
  'kubernetes',
  'oci',
  'oss',
  'pg',
  'remote',
];
/** A setup may have put it on the disk, and only Terraform knows what a variable holds. */
const UNJUDGED = /^((git::)?(\/|file:)|(var|local)\.\w+$)/;

export function versionObstacles(module: Module, sandbox: Sandbox): Obstacle[] {
  const { engine } = sandbox;
  const version = engineVersions(stackOf(sandbox))[engine];
  const advice = (text?: string): string =>
    otherStack((stack) => !excludes(text, engineVersions(stack)[engine]));
  return inEffect(module, (entries) => find(entries, 'terraform', 'required_version'))
    .filter(({ text }) => excludes(text, version))
    .map((at) => ({
      kind: 'required_version',
      at,
      message: `The sandbox has ${engine} ${version}, which "${at.text}" does not allow. Write ">= ${version.replace(/\.\d+$/, '')}", or remove it.${advice(at.text)}`,
    }));
}

function sourceFault({ file, text: source }: Entry, folders: Set<string>): string | undefined {
  if (source === undefined || !isLocal(source)) return undefined;
  const folder = posix.join(file, '..', source.replaceAll('\\', '/')).replace(/\/$/, '');
  if (folder.split('/')[0] === '..')
    return `The module "${source}" is outside files/, so the sandbox will not have it. Copy it in, and change the source.`;
  return folders.has(folder)
    ? undefined
    : `The module "${source}" is missing: there is nothing in files/${folder}. Copy it there, or correct the source.`;
}

/** Such as an archive or a bucket. */
export function foreignSources(module: Module): Obstacle[] {
  return callsIn(module).flatMap(({ at }) => {
    const { text: source } = at;
    if (source === undefined || isLocal(source) || UNJUDGED.test(source) || remoteSource(source)) return [];
    const message = `The module "${source}" is neither in a registry nor in git, so a sandbox cannot install it. Copy it under files/, and give its path from "./" or "../" as the source.`;
    return { kind: 'module', at, message };
  });
}

/** `folders` are those that hold starter files. */
export function moduleObstacles(module: Module, folders: Set<string>): Obstacle[] {
  const local = callsIn(module).flatMap(({ at }): Obstacle[] => {
    const message = sourceFault(at, folders);
    return message ? [{ kind: 'module', at, message }] : [];
  });
  return [...local, ...foreignSources(module)];
}

function backendFault(type: string | undefined): string | undefined {
  if (type !== 'cloud' && !REMOTE_BACKENDS.includes(type ?? '')) return undefined;
  const what = type === 'cloud' ? 'The service of a cloud block' : `The ${type} backend`;
  return `${what} cannot be reached from a sandbox. Use local state, or the s3 backend with a bucket that the setup makes.`;
}

export function backendObstacles(module: Module): Obstacle[] {
  const own = inEffect(module, (entries) => [
    ...find(entries, 'terraform', 'backend', '*'),
    ...find(entries, 'terraform', 'cloud'),
  ]);
  const read = find(module.ordinary, 'data', 'terraform_remote_state', '*', 'backend');
  return [...own, ...read].flatMap((at) => {
    const message = backendFault(at.text ?? at.name);
    return message ? { kind: 'backend', at, message } : [];
  });
}
