/** A snapshot as its row holds it. The cloud comes compressed, so only the tars are packed here. */
import { promisify } from 'node:util';
import { constants, gunzip, gzip } from 'node:zlib';
import { sumBy } from 'es-toolkit';
import { msg } from '../../core/messages/message';
import { Problem } from '../../core/problem';
import type { Manifest, Snapshot } from '../../core/snapshot';
import type { Prisma } from './generated/client';

/** A stored manifest's format. Only the second is written. */
const FORMAT = { plain: 1, gzipped: 2 };

/** zlib works in the thread pool, and comes back to the event loop for each chunk. */
const ZLIB = { level: constants.Z_BEST_SPEED, chunkSize: 256 * 1024 };

type Bytes = Uint8Array<ArrayBuffer>;

export interface Parts {
  files: Bytes;
  cloud: Bytes | null;
  earlierFiles: Bytes | null;
}

export interface Packed extends Parts {
  manifest: Prisma.InputJsonObject;
  bytes: number;
}

export class DamagedSnapshot extends Problem {
  constructor() {
    super(msg('storage.damaged'));
  }
}

/** Prisma wants bytes that are not a view of a shared buffer. */
export const own = (bytes: Uint8Array): Bytes => new Uint8Array(bytes);

export function sizeOf({ files, cloud, earlierFiles }: Parts): number {
  return sumBy([files, cloud, earlierFiles], (part) => part?.length ?? 0);
}

const compress = async (tar: Uint8Array): Promise<Bytes> => own(await promisify(gzip)(tar, ZLIB));

async function expand(packed: Uint8Array): Promise<Bytes> {
  try {
    return own(await promisify(gunzip)(packed, ZLIB));
  } catch (error) {
    const { code = '' } = error as NodeJS.ErrnoException;
    throw ['Z_DATA_ERROR', 'Z_BUF_ERROR'].includes(code) ? new DamagedSnapshot() : error;
  }
}

export async function pack({ manifest, files, cloud, earlierFiles }: Snapshot): Promise<Packed> {
  const parts = {
    files: await compress(files),
    cloud: cloud ? own(cloud) : null,
    earlierFiles: earlierFiles ? await compress(earlierFiles) : null,
  };
  return { ...parts, manifest: { ...manifest, format: FORMAT.gzipped }, bytes: sizeOf(parts) };
}

export async function unpack(row: Parts & { manifest: unknown }): Promise<Snapshot> {
  const { format } = row.manifest as { format: number };
  if (!Object.values(FORMAT).includes(format)) throw new Problem(msg('attempt.newerVersion'));
  const open = async (part: Bytes): Promise<Bytes> => (format === FORMAT.plain ? part : expand(part));
  return {
    manifest: { ...(row.manifest as Manifest), format: 1 },
    files: await open(row.files),
    cloud: row.cloud ?? undefined,
    earlierFiles: row.earlierFiles ? await open(row.earlierFiles) : undefined,
  };
}
