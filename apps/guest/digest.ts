import { createHash } from 'node:crypto';

export const sha256 = (data: string | Buffer): string => createHash('sha256').update(data).digest('hex');

/** Of a value's JSON. */
export const digestOf = (value: unknown, length = 16): string =>
  sha256(JSON.stringify(value)).slice(0, length);
