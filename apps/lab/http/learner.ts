/** Which learner a request is from. */
import type { IncomingMessage, ServerResponse } from 'node:http';
import type { Duplex } from 'node:stream';
import { HOST_ONLY } from '../../core/your-data';
import { browserOf, isMarked, newToken } from '../learners/tokens';
import type { Standing } from '../store/learner-store';
import {
  farewellCookie,
  isFromBrowser,
  isOverHttps,
  learnerCookie,
  settleToken,
  tokensIn,
} from './learner-cookie';
import { hasOwnOrigin } from './origin';
import type { Site } from './site';

/** A browser that was handed a new cookie may have requests under way, whose answers must not replace it. */
const HAND_OVER_MS = 10_000;
const MOST_TOKENS = 16;

interface Claim extends Standing {
  token: string;
  /** It came without the prefix that it should have. */
  misnamed: boolean;
}

/** A failure is kept for whoever asks, since much can be served without the database. */
const learners = new WeakMap<IncomingMessage, { learner?: string; failure?: unknown }>();

export const tokenIn = (request: IncomingMessage): string | undefined =>
  tokensIn(request, HOST_ONLY)[0] ?? tokensIn(request)[0];

/** Until the request has been welcomed, this is only whom its cookie claims to be. */
export function learnerIn(request: IncomingMessage): string | undefined {
  const found = learners.get(request);
  if (found?.failure) throw found.failure;
  const token = tokenIn(request);
  return found ? found.learner : token && browserOf(token);
}

/**
 * A learner from before the prefix whose browser has since been given an empty cookie, as when they came before a
 * restore had ended, or to a replica of each release.
 */
async function hiddenClaim(
  request: IncomingMessage,
  { attempts: { browsers } }: Site,
): Promise<Claim | undefined> {
  const [own] = tokensIn(request, HOST_ONLY);
  const older = tokensIn(request).filter((token) => token !== own && !isMarked(token));
  if (!own || older.length === 0 || (await browsers.hasData(browserOf(own)))) return undefined;
  for (const token of older.slice(0, MOST_TOKENS)) {
    const learner = (await browsers.hasData(browserOf(token))) && (await browsers.learnerOf(token));
    if (learner) return { token, learner, misnamed: true };
  }
  return undefined;
}

/**
 * Another subdomain can set a cookie that has no prefix. So in a browser one counts only if its learner is from
 * before the prefix: its token is unmarked, and under HTTPS nothing new is ever stored for an unmarked token.
 */
async function claimOf(request: IncomingMessage, { attempts, publicUrl }: Site): Promise<Claim | undefined> {
  const { browsers } = attempts;
  const secure = isOverHttps(request, publicUrl);
  const prefixed = secure ? tokensIn(request, HOST_ONLY) : [];
  const misnamed = secure && prefixed.length === 0;
  for (const token of (prefixed.length > 0 ? prefixed : tokensIn(request)).slice(0, MOST_TOKENS)) {
    const browser = browserOf(token);
    const counts = isMarked(token)
      ? !(misnamed && isFromBrowser(request))
      : publicUrl?.protocol !== 'https:' || (await browsers.hasData(browser));
    if (counts)
      return { token, misnamed: misnamed && !isMarked(token), ...(await browsers.standing(browser)) };
  }
  return undefined;
}

/** Gives nothing if the database could not say. */
async function recognise(
  request: IncomingMessage,
  site: Site,
  visitor: ServerResponse | Duplex,
  hangUp: () => void,
): Promise<Partial<Claim> | undefined> {
  try {
    const hidden = isOverHttps(request, site.publicUrl) ? await hiddenClaim(request, site) : undefined;
    const claim = hidden ?? (await claimOf(request, site));
    const { learner } = claim ?? {};
    learners.set(request, { learner });
    settleToken(request, learner && claim?.token);
    if (claim && learner && !visitor.destroyed)
      visitor.once(
        'close',
        site.attempts.browsers.follow({ browser: browserOf(claim.token), learner, hangUp }),
      );
    return claim ?? {};
  } catch (failure) {
    learners.set(request, { failure });
    // With no verdict on it, only the cookie that nobody else can have set may reach a page.
    if (isOverHttps(request, site.publicUrl)) settleToken(request, tokensIn(request, HOST_ONLY)[0]);
    return undefined;
  }
}

/** A socket sets no cookie. Never rejects. */
export async function welcomeSocket(request: IncomingMessage, connection: Duplex, site: Site): Promise<void> {
  await recognise(request, site, connection, () => connection.destroy());
}

/** Gives a newcomer, or a browser that is shut out, a new cookie, and lets this very request be theirs. Never rejects. */
export async function welcome(request: IncomingMessage, response: ServerResponse, site: Site): Promise<void> {
  const { publicUrl, attempts } = site;
  // One that holds back its body could act long after it was shut out.
  const claim = await recognise(request, site, response, () => request.complete || response.destroy());
  // A form posted from another site comes without the cookie, and a new one would replace it for good.
  if (!claim || !hasOwnOrigin(request, publicUrl)) return;
  if (claim.token && claim.learner) {
    if (claim.misnamed) response.setHeader('set-cookie', learnerCookie(claim.token, request, publicUrl));
    return;
  }
  const token = newToken(publicUrl);
  learners.set(request, { learner: browserOf(token) });
  settleToken(request, token);
  attempts.browsers.noteNew(browserOf(token));
  const { ended } = claim;
  if (ended?.why === 'replaced' && Date.now() - ended.at.getTime() < HAND_OVER_MS) return;
  const farewell =
    ended && farewellCookie(ended.why === 'deleted' ? 'deleted' : 'revoked', request, publicUrl);
  response.setHeader('set-cookie', [
    learnerCookie(token, request, publicUrl),
    ...(farewell ? [farewell] : []),
  ]);
}
