/** Prints the zip that a learner downloads. */
import { Readable } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import { clamp } from 'es-toolkit';
import { gzipSync, type Zippable, zipSync } from 'fflate';
import tar from 'tar-stream';
import { EARLIER_FILES, HOME, PROJECT } from '../../core/sandbox-paths';
import { NOISE } from '../files/walk';

/** The first that holds a file says where it goes. */
const PLACES = [
  [`${PROJECT}/`, 'tf-garden/'],
  [`${HOME}/`, 'home/'],
  ['/tmp/', 'tmp/'],
] as const;
/** Both describe our provider launchers, and would break `terraform init` anywhere else. */
const ONLY_WORKS_HERE = /\/\.terraform(\/|\.lock\.hcl$)/;

const UNIX = 3;
const TYPE_BITS = { file: 0o100000, symlink: 0o120000, directory: 0o040000 };
/** A zip cannot hold every date. */
const DATES = [Date.UTC(1980, 0, 2), Date.UTC(2099, 0, 1)] as const;

function placeOf(path: string): string | undefined {
  const place = PLACES.find(([folder]) => path.startsWith(folder));
  if (!place || NOISE.test(path) || ONLY_WORKS_HERE.test(path)) return undefined;
  // Windows would take a backslash for a separator.
  return place[1] + path.slice(place[0].length).replaceAll('\\', '%5C');
}

interface Extras {
  /** Why some files are missing. */
  leftOut?: string;
  /** A tar of files that were set aside, to offer as a resumed sandbox would. */
  earlier?: Uint8Array;
}

/** Turns a snapshot's tar into a zip with one folder at its top, without touching the disk. */
export async function zipOf(
  files: Buffer,
  folder: string,
  { leftOut, earlier }: Extras,
): Promise<Uint8Array> {
  const entries: Zippable = {};
  for await (const entry of Readable.from(files).pipe(tar.extract())) {
    const { name, type, mode = 0, mtime, linkname } = entry.header;
    const content = await buffer(entry);
    const place = placeOf(`/${name}`);
    if (!place || (type !== 'file' && type !== 'symlink')) continue;
    entries[`${folder}/${place}`] = [
      type === 'file' ? content : Buffer.from(linkname ?? ''),
      {
        os: UNIX,
        attrs: (TYPE_BITS[type] | (mode & 0o755) | 0o600) << 16,
        mtime: clamp(Number(mtime), ...DATES),
      },
    ];
  }
  if (leftOut) entries[`${folder}/LEFT-OUT.txt`] = Buffer.from(`${leftOut}\n`);
  if (earlier?.length) entries[`${folder}/home/${EARLIER_FILES}`] = gzipSync(earlier);
  const top = { os: UNIX, attrs: (TYPE_BITS.directory | 0o755) << 16 };
  return zipSync({ [folder]: [{}, top], ...entries });
}

/** The input is a tar of `size` bytes, then any tar of earlier files. */
export async function main([folder = 'files', size, leftOut]: string[]): Promise<void> {
  const input = await buffer(process.stdin);
  const earlier = input.subarray(Number(size));
  process.stdout.write(await zipOf(input.subarray(0, Number(size)), folder, { leftOut, earlier }));
}
