/** The learner's cookie on the wire. Over HTTPS its prefix keeps other subdomains from setting it. */
import type { IncomingMessage } from 'node:http';
import { parse, serialize } from 'cookie';
import { LEARNER_COOKIE } from '../../core/services';
import { COOKIE_DAYS, type Farewell, FAREWELL_COOKIE, HOST_ONLY } from '../../core/your-data';
import { isToken } from '../learners/tokens';

const MAX_AGE_SECONDS = COOKIE_DAYS * 24 * 60 * 60;
const OURS = new RegExp(`^\\s*(${HOST_ONLY})?${LEARNER_COOKIE}\\s*=`);

const pairsIn = ({ headers }: IncomingMessage): string[] => (headers.cookie ?? '').split(';');

export const isFromBrowser = ({ headers }: IncomingMessage): boolean =>
  'origin' in headers || 'sec-fetch-site' in headers;

export function isOverHttps({ headers }: IncomingMessage, publicUrl: URL | undefined): boolean {
  return (
    publicUrl?.protocol === 'https:' && !/^(localhost|127\.0\.0\.1|\[::1\])(:|$)/.test(headers.host ?? '')
  );
}

/** A browser sends several of one name if they differ in domain or path. */
export function tokensIn(request: IncomingMessage, prefix: string = ''): string[] {
  return pairsIn(request)
    .map((pair) => parse(pair)[prefix + LEARNER_COOKIE])
    .filter(isToken);
}

/** Leaves this token as the only one, for the pages and for the replica that the request may go on to. */
export function settleToken(request: IncomingMessage, token: string | undefined): void {
  const own = token ? ['', HOST_ONLY].map((prefix) => `${prefix}${LEARNER_COOKIE}=${token}`) : [];
  const others = pairsIn(request).filter((pair) => pair.trim() && !OURS.test(pair));
  request.headers.cookie = [...own, ...others.map((pair) => pair.trim())].join('; ');
}

function cookieLine(
  name: string,
  value: string,
  secure: boolean,
  httpOnly: boolean,
  prefixed = secure,
): string {
  const options = { httpOnly, sameSite: 'lax', path: '/', maxAge: MAX_AGE_SECONDS, secure } as const;
  return serialize(prefixed ? HOST_ONLY + name : name, value, options);
}

/** The value of a Set-Cookie header, like the next. */
export function learnerCookie(token: string, request: IncomingMessage, publicUrl: URL | undefined): string {
  const secure = isOverHttps(request, publicUrl);
  // Nobody can plant a script's cookie, and it may look for this one by name.
  return cookieLine(LEARNER_COOKIE, token, secure, true, secure && isFromBrowser(request));
}

export function farewellCookie(why: Farewell, request: IncomingMessage, publicUrl: URL | undefined): string {
  return cookieLine(FAREWELL_COOKIE, why, isOverHttps(request, publicUrl), false);
}
