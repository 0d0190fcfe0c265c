import { isUtf8 } from 'node:buffer';
import {
  closeSync,
  constants,
  fstatSync,
  ftruncateSync,
  mkdirSync,
  openSync,
  readSync,
  rmSync,
  writeFileSync,
  writeSync,
} from 'node:fs';
import { dirname } from 'node:path';
import { type FileContent, MAX_FILE_BYTES, Refused } from '../../core/workbench/files';
import { sha256 } from '../digest';
import { isThere } from './places';

/** Gives the file's bytes, or one more than the limit. Opening a pipe does not wait for its other end. */
function withFile<T>(path: string, access: number, use: (bytes: Buffer, file: number) => T): T {
  const file = openSync(path, access | constants.O_NONBLOCK | constants.O_NOFOLLOW);
  try {
    if (!fstatSync(file).isFile()) throw new Refused('not-a-file');
    const room = Buffer.alloc(MAX_FILE_BYTES + 1);
    return use(room.subarray(0, readSync(file, room, 0, room.length, 0)), file);
  } finally {
    closeSync(file);
  }
}

export function readContent(path: string, isPicture: boolean): FileContent {
  return withFile(path, constants.O_RDONLY, (bytes): FileContent => {
    if (bytes.length > MAX_FILE_BYTES) return { kind: 'large' };
    if (isPicture) return { kind: 'picture', hash: sha256(bytes) };
    if (bytes.includes(0)) return { kind: 'binary' };
    return isUtf8(bytes)
      ? { kind: 'text', text: bytes.toString(), hash: sha256(bytes) }
      : { kind: 'not-utf8' };
  });
}

export function readPicture(path: string): { base64: string } {
  return withFile(path, constants.O_RDONLY, (bytes) => {
    if (bytes.length > MAX_FILE_BYTES) throw new Refused('too-large');
    return { base64: bytes.toString('base64') };
  });
}

function overwrite(file: number, bytes: Buffer): void {
  for (let at = 0; at < bytes.length;) at += writeSync(file, bytes, at, bytes.length - at, at);
  ftruncateSync(file, bytes.length);
}

function create(path: string, bytes: Buffer): void {
  if (isThere(path)) throw new Refused('exists');
  mkdirSync(dirname(path), { recursive: true });
  const file = openSync(path, 'wx');
  try {
    writeFileSync(file, bytes);
  } catch (error) {
    rmSync(path);
    throw error;
  } finally {
    closeSync(file);
  }
}

/** In place, so that the mode and every link to the file stay as they are. */
function replace(path: string, bytes: Buffer, base: string): void {
  withFile(path, constants.O_RDWR, (before, file) => {
    if (sha256(before) !== base) throw new Refused('changed');
    try {
      overwrite(file, bytes);
    } catch (error) {
      // Nothing has been truncated yet, so even a full disk has room for what was there.
      overwrite(file, before);
      throw error;
    }
  });
}

export function saveText(path: string, text: string, base: string | null): { hash: string } {
  const bytes = Buffer.from(text);
  if (base === null) create(path, bytes);
  else replace(path, bytes, base);
  return { hash: sha256(bytes) };
}
