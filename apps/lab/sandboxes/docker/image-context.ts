import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { readdir, readFile } from 'node:fs/promises';
import path from 'node:path';
import { Readable } from 'node:stream';
import { mapValues } from 'es-toolkit';
import tar from 'tar-stream';
import { Problem } from '../../../core/problem';
import { BASE_STACK, type StackName, STACKS } from '../../../core/stacks/stacks';

/** `tools` is the workspace image without its last layer, the guest programs. */
export type ImageName = 'tools' | 'workspace' | 'cloud';

/** Contents by path. Modes and times are left out, since npm pack changes them. */
export type Files = Map<string, Buffer>;

export interface ImageContext {
  name: ImageName;
  hash: string;
  files: Files;
  /** What it is built on, if not on bare Debian. */
  parent?: ImageContext;
}

export type Contexts = Record<StackName, Record<'workspace' | 'cloud', ImageContext>>;

const LITTER = /(^|\/)(__pycache__|\.DS_Store)(\/|$)/;

const LOCK = 'build/conda.lock';

/** In the order of their names, so that the hash does not depend on where a pin came from. */
function lockOf(pins: string[]): Buffer {
  const lines = pins.filter(Boolean).sort((a, b) => (a.replace(' ', '') < b.replace(' ', '') ? -1 : 1));
  return Buffer.from(`${lines.join('\n')}\n`);
}

/** The gateway, with one emulator's recipe at its root, and no other's adapter. */
function cloudWith(adapter: string, cloud: Files): Files {
  const others = Object.values(STACKS).flatMap(({ emulator }) =>
    emulator.adapter === adapter ? [] : `garden_cloud/${emulator.adapter}/`,
  );
  return new Map(
    [...cloud]
      .map(([name, content]): [string, Buffer] => [name.replace(`emulators/${adapter}/`, ''), content])
      .filter(([name]) => !['emulators/', ...others].some((folder) => name.startsWith(folder))),
  );
}

export async function readContexts(packageRoot: string): Promise<Contexts> {
  const read = (folder: string, prefix = '', taken?: RegExp): Promise<Files> =>
    readFolder(path.join(packageRoot, folder), prefix, taken);
  const [tools, layer, installer, guest, programs, cloud] = await Promise.all([
    read('sandbox-images/workspace'),
    read('sandbox-images/stack'),
    read('sandbox-images/workspace/build', '', /^install-conda/),
    read('sandbox-images/guest'),
    read('dist/guest', 'guest/'),
    read('sandbox-images/cloud'),
  ]);
  const pins = [...String(tools.get(LOCK)).split('\n'), ...STACKS[BASE_STACK].packages];
  const baseTools = context('tools', tools.set(LOCK, lockOf(pins)));
  return mapValues(STACKS, ({ packages, emulator }, stack) => {
    const own = new Map([...layer, ...installer]).set('conda.lock', lockOf(packages));
    const parent = stack === BASE_STACK ? baseTools : context('tools', own, baseTools);
    return {
      workspace: context('workspace', new Map([...guest, ...programs]), parent),
      cloud: context('cloud', cloudWith(emulator.adapter, cloud)),
    };
  });
}

export function packFiles(files: Files): Readable {
  const archive = tar.pack();
  for (const [name, content] of files) archive.entry({ name, mode: 0o644 }, content);
  archive.finalize();
  return Readable.from(archive);
}

function context(name: ImageName, files: Files, parent?: ImageContext): ImageContext {
  const hash = createHash('sha256').update(parent?.hash ?? '');
  for (const [file, content] of files) hash.update(`${file}\0${content.length}\0`).update(content);
  return { name, files, parent, hash: hash.digest('hex').slice(0, 16) };
}

export async function readFolder(folder: string, prefix: string, taken: RegExp = /./): Promise<Files> {
  if (!existsSync(folder)) {
    throw new Problem(`The images need ${folder}, which is missing. Build or install the package again.`);
  }
  const names = (await readdir(folder, { recursive: true, withFileTypes: true }))
    .filter((entry) => entry.isFile())
    .map((entry) => path.relative(folder, path.join(entry.parentPath, entry.name)))
    .filter((name) => taken.test(name) && !LITTER.test(name))
    .sort();
  const files: Files = new Map();
  for (const name of names) files.set(prefix + name, await readFile(path.join(folder, name)));
  return files;
}
