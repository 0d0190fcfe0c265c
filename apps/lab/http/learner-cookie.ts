/** The learner's cookie on the wire. Over HTTPS its prefix keeps other subdomains from setting it. */
import { randomBytes } from 'node:crypto';
import type { IncomingMessage } from 'node:http';
import { parse, serialize, type SerializeOptions } from 'cookie';
import { LEARNER_COOKIE } from '../../core/services';
import { COOKIE_DAYS, type Farewell, FAREWELL_COOKIE, HOST_ONLY } from '../../core/your-data';
import { isToken, newToken, predatesPrefix } from '../learners/tokens';

const MAX_AGE_SECONDS = COOKIE_DAYS * 24 * 60 * 60;
const OURS = new RegExp(`^\\s*(${HOST_ONLY})?${LEARNER_COOKIE}(_\\w+)?\\s*=`);

const pairsIn = ({ headers }: IncomingMessage): string[] => (headers.cookie ?? '').split(';');

export const isFromBrowser = ({ headers }: IncomingMessage): boolean =>
  'origin' in headers || 'sec-fetch-site' in headers;

export function isOverHttps({ headers }: IncomingMessage, publicUrl: URL | undefined): boolean {
  return (
    publicUrl?.protocol === 'https:' && !/^(localhost|127\.0\.0\.1|\[::1\])(:|$)/.test(headers.host ?? '')
  );
}

/** Nobody can plant a script's cookie, and it may look for it by its plain name. */
const prefixFor = (request: IncomingMessage, publicUrl: URL | undefined): string =>
  isOverHttps(request, publicUrl) && isFromBrowser(request) ? HOST_ONLY : '';

/** A browser sends several of one name if they differ in domain or path. */
export function tokensIn(request: IncomingMessage, prefix: string = ''): string[] {
  return pairsIn(request)
    .map((pair) => parse(pair)[prefix + LEARNER_COOKIE])
    .filter(isToken);
}

/** A cookie that is to take the place of the one that a browser has. */
export interface Offer {
  name: string;
  token: string;
}

export function offersIn(request: IncomingMessage, publicUrl: URL | undefined): Offer[] {
  const named = new RegExp(`^${prefixFor(request, publicUrl)}${LEARNER_COOKIE}_\\w+$`);
  return Object.entries(parse(request.headers.cookie ?? '')).flatMap(([name, token]) =>
    named.test(name) && isToken(token) && !predatesPrefix(token, publicUrl) ? { name, token } : [],
  );
}

/** Leaves only this token, for the pages and for the replica that the request may go on to. */
export function settleToken(request: IncomingMessage, token: string | undefined, plain = token): void {
  const own = token ? [`${LEARNER_COOKIE}=${plain}`, `${HOST_ONLY}${LEARNER_COOKIE}=${token}`] : [];
  const others = pairsIn(request).filter((pair) => pair.trim() && !OURS.test(pair));
  request.headers.cookie = [...own, ...others.map((pair) => pair.trim())].join('; ');
}

const attributes = (request: IncomingMessage, publicUrl: URL | undefined): SerializeOptions => ({
  httpOnly: true,
  sameSite: 'lax',
  path: '/',
  maxAge: MAX_AGE_SECONDS,
  secure: isOverHttps(request, publicUrl),
});

/** The value of a Set-Cookie header, like the rest. */
export function learnerCookie(token: string, request: IncomingMessage, publicUrl: URL | undefined): string {
  return serialize(prefixFor(request, publicUrl) + LEARNER_COOKIE, token, attributes(request, publicUrl));
}

/** Each has a name of its own, or a late answer could overwrite the offer that has been taken. */
export function offerCookie(request: IncomingMessage, publicUrl: URL | undefined): string {
  const name = `${prefixFor(request, publicUrl)}${LEARNER_COOKIE}_${randomBytes(4).toString('hex')}`;
  return serialize(name, newToken(publicUrl), attributes(request, publicUrl));
}

export function spentOffer({ name }: Offer, request: IncomingMessage, publicUrl: URL | undefined): string {
  return serialize(name, '', { ...attributes(request, publicUrl), maxAge: 0 });
}

export function farewellCookie(why: Farewell, request: IncomingMessage, publicUrl: URL | undefined): string {
  const options = { ...attributes(request, publicUrl), httpOnly: false };
  return serialize(options.secure ? HOST_ONLY + FAREWELL_COOKIE : FAREWELL_COOKIE, why, options);
}
