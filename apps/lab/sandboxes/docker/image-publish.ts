/** Images for a cluster: making the server's, and pushing. */
import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { messageOf, Problem } from '../../../core/problem';
import { findProgram, runProgram } from '../../host/programs';
import type { Engine } from './engine-client';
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

const ADVICE: [RegExp, (host: string) => string][] = [
  [
    /unauthorized|denied|authentication|credentials/i,
    (host) => `Sign in with \`docker login ${host}\`, as someone who may push there.`,
  ],
  [/x509|HTTP response to HTTPS/, (host) => `The Docker engine must trust the certificate of ${host}.`],
  [/./, (host) => `Check that the Docker engine can reach ${host}, and that the repository may be made.`],
];

/** Only Docker's own command knows all the places where it keeps credentials. */
export function dockerCommand(): string {
  const program = findProgram('docker');
  if (!program) throw new Problem('Pushing takes the `docker` command, which is not in PATH. Install it.');
  return program;
}

/** Returns the pushed reference. Its tag is the image's id, since a node never pulls a tag that it has. */
export async function pushImage(
  { docker, address }: Engine,
  { local, repo, signal }: { local: string; repo: string; signal: AbortSignal },
): Promise<string> {
  const { Id } = await docker.getImage(local).inspect();
  const tag = Id.replace('sha256:', '').slice(0, 16);
  const reference = `${repo}:${tag}`;
  await docker.getImage(Id).tag({ repo, tag });
  try {
    const env = { ...process.env, DOCKER_HOST: address, DOCKER_CONTEXT: undefined };
    await runProgram(dockerCommand(), ['push', '--quiet', reference], { env, signal });
    return reference;
  } catch (error) {
    signal.throwIfAborted();
    const reason = (error as { stderr?: string }).stderr?.trim() || messageOf(error);
    const advice = ADVICE.find(([sign]) => sign.test(reason))?.[1](repo.replace(/\/.*/, ''));
    throw new Problem(`Could not push ${reference}: ${reason}\n${advice}`);
  } finally {
    // Left on the engine, the name would keep the image from `tfgarden clean`.
    await docker.getImage(reference).remove();
  }
}
