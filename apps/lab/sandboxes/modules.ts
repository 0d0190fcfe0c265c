/** Gives a container a lesson's modules. They rest there as archives, and nothing runs until Terraform asks. */
import { buffer } from 'node:stream/consumers';
import { promisify } from 'node:util';
import { gzip } from 'node:zlib';
import { uniq } from 'es-toolkit';
import tar from 'tar-stream';
import type { Bundle, ModulePackage } from '../../core/lesson/bundle';
import { packagePath } from '../../core/modules/package';
import { MODULES } from '../../core/sandbox-paths';
import type { Role, Sandbox } from './driver';
import { outputOf } from './exec';

const REPLACE = `chmod -Rf u+rwX ${MODULES}; rm -rf ${MODULES} && mkdir ${MODULES} && exec tar -x -m -C ${MODULES}`;

const packed = new WeakMap<ModulePackage[], Promise<Buffer>>();

function tarOf(files: { path: string; content: Buffer; executable?: boolean }[]): Promise<Buffer> {
  const archive = tar.pack();
  for (const { path, content, executable } of files)
    archive.entry({ name: path, mode: executable ? 0o755 : 0o644 }, content);
  archive.finalize();
  return buffer(archive);
}

/** The image's gitconfig includes it. A setup may run a plain git server of its own, so those are left alone. */
function gitConfig(packages: ModulePackage[]): string {
  const hosts = uniq(
    packages.filter(({ kind }) => kind === 'git').map(({ address }) => address.split('/')[0]),
  );
  return ['https://', 'ssh://', 'git@', ...hosts.flatMap((host) => [`http://${host}`, `git://${host}`])]
    .map((start) => `[url ${JSON.stringify(`garden::${start}`)}]\n\tinsteadOf = ${JSON.stringify(start)}\n`)
    .join('');
}

async function pack(packages: ModulePackage[]): Promise<Buffer> {
  const archives = packages.map(async (held) => {
    const files = held.files.map((file) => ({ ...file, content: Buffer.from(file.base64, 'base64') }));
    return { path: `${packagePath(held)}.tar.gz`, content: await promisify(gzip)(await tarOf(files)) };
  });
  const config = { path: 'gitconfig', content: Buffer.from(gitConfig(packages)) };
  return tarOf([config, ...(await Promise.all(archives))]);
}

/** In place of those that it had, whatever has been done to them. */
export async function installModules(sandbox: Sandbox, role: Role, { modules }: Bundle): Promise<void> {
  if (!modules) return;
  const packing = packed.get(modules) ?? pack(modules);
  packed.set(modules, packing);
  await outputOf(sandbox, role, ['sh', '-c', REPLACE], { stdin: await packing });
}
