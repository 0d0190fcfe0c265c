/** The server's own image, for a cluster. */
import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { ensureBase } from './image-base';
import { build, type BuildJob } from './image-build';
import { type Files, readFolder } from './image-context';
import { referenceOf, tagOf } from './image-tags';

const FILES = ['package.json', 'package-lock.json', 'prisma.config.ts', 'LICENSE'];
/** Each with what is taken from it. */
const FOLDERS: Record<string, RegExp> = {
  'apps/cli/bootstrap': /\.js$/,
  'apps/cli/template': /./,
  'apps/lab/host': /\.js$/,
  'apps/web': /^(\.next\/(?!cache\/|dev\/)|public\/|next\.config\.)/,
  articles: /./,
  dist: /./,
  docs: /./,
  prisma: /./,
  'sandbox-images': /./,
};

/** From the built package, so that a clone and an installed package give the same. */
export async function serverFiles(packageRoot: string, lessons: string[]): Promise<Files> {
  const inPackage = (path: string): string => join(packageRoot, path);
  const files = await readFolder(inPackage('infra/server'), '');
  const add = (more: Files): void => more.forEach((content, name) => files.set(name, content));
  files.set('install-conda.py', await readFile(inPackage('sandbox-images/workspace/build/install-conda.py')));
  for (const name of FILES.filter((name) => existsSync(inPackage(name))))
    files.set(`package/${name}`, await readFile(inPackage(name)));
  for (const [folder, taken] of Object.entries(FOLDERS))
    add(await readFolder(inPackage(folder), `package/${folder}/`, taken));
  for (const lesson of lessons) add(await readFolder(lesson, `package/lessons/${basename(lesson)}/`));
  return files;
}

/** `lessons` are the folders of those that it serves. Returns its reference on the engine. */
export async function buildServerImage(
  job: BuildJob,
  { installation, packageRoot, lessons }: { installation: string; packageRoot: string; lessons: string[] },
): Promise<string> {
  const files = await serverFiles(packageRoot, lessons);
  const base = await ensureBase(job, installation);
  const as = referenceOf(tagOf(installation, 'server', 'latest'));
  await build(job, { title: 'server image', files, from: referenceOf(base), as, labels: {} });
  return as;
}
