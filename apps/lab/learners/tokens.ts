/** The values of learners' cookies. */
import { createHash, randomBytes } from 'node:crypto';

const TOKEN = /^[\w-]{43}$/;
/** The base64 of 32 bytes never ends in it. */
const HTTPS_MARK = 'x';

export const isToken = (value: string | undefined): value is string => TOKEN.test(value ?? '');

/** One from an HTTPS site is marked, which tells it from those that predate the cookie's prefix. */
export function newToken(publicUrl: URL | undefined): string {
  const token = randomBytes(32).toString('base64url');
  return publicUrl?.protocol === 'https:' ? token.slice(0, -1) + HTTPS_MARK : token;
}

export const predatesPrefix = (token: string, publicUrl: URL | undefined): boolean =>
  publicUrl?.protocol === 'https:' && !token.endsWith(HTTPS_MARK);

/**
 * Only this is stored, so a copy of the database opens nobody's attempt. It names the browser and,
 * unless a link has made that someone else's, the learner.
 */
export const browserOf = (token: string): string => createHash('sha256').update(token).digest('hex');
