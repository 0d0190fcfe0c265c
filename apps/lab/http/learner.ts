/** Which learner a request is from. */
import type { IncomingMessage, ServerResponse } from 'node:http';
import type { Duplex } from 'node:stream';
import { HOST_ONLY } from '../../core/your-data';
import { browserOf, newToken, predatesPrefix } from '../learners/tokens';
import type { BrowserStatus } from '../store/learner-store';
import {
  farewellCookie,
  isFromBrowser,
  isOverHttps,
  learnerCookie,
  type Offer,
  offerCookie,
  offersIn,
  settleToken,
  spentOffer,
  tokensIn,
} from './learner-cookie';
import { hasOwnOrigin } from './origin';
import type { Site } from './site';

/** A browser that was handed a new cookie may have requests under way, whose answers must not replace it. */
const HAND_OVER_MS = 10_000;

/** A failure is kept for whoever asks, since much can be served without the database. */
const learners = new WeakMap<IncomingMessage, { learner?: string; failure?: unknown }>();

const MOST_TOKENS = 16;

interface Claim extends BrowserStatus {
  token: string;
}

/** A cookie counts as it is, if the database knows it, if it has not ended either, or if it is tied to a learner. */
type Condition = 'none' | 'known' | 'live' | 'tied';

/** The first that meets its condition counts. */
function candidatesIn(request: IncomingMessage, publicUrl: URL | undefined): [string, Condition][] {
  const secure = isOverHttps(request, publicUrl);
  // Nothing new is stored for such a token, so a made-up one never comes to count.
  const isOld = (token: string): boolean => predatesPrefix(token, publicUrl);
  const plain = tokensIn(request);
  const prefixed = secure ? tokensIn(request, HOST_ONLY) : [];
  // Another subdomain can set a browser's plain cookie.
  const own = prefixed.length > 0 || (secure && isFromBrowser(request)) ? prefixed : plain;
  const older = plain.filter((token) => isOld(token) && !own.includes(token));
  const each = (tokens: string[], condition: (token: string) => Condition): [string, Condition][] =>
    tokens.slice(0, MOST_TOKENS).map((token) => [token, condition(token)]);
  const offered = offersIn(request, publicUrl).map(({ token }) => token);
  return [
    ...each(offered, () => 'tied'),
    // An empty cookie hides no older one. A browser gets one if it comes before a restore has ended.
    ...each(own, (token) => (isOld(token) || older.length > 0 ? 'known' : 'none')),
    ...each(older, () => (own.length > 0 ? 'live' : 'known')),
    ...each(
      own.filter((token) => !isOld(token)),
      () => 'none',
    ),
  ];
}

async function firstThatCounts(request: IncomingMessage, site: Site): Promise<Claim | undefined> {
  const { browsers } = site;
  for (const [token, condition] of candidatesIn(request, site.publicUrl)) {
    const browser = browserOf(token);
    if (condition !== 'none' && !(await browsers.hasData(browser))) continue;
    const standing = await browsers.standing(browser);
    if ((condition === 'live' || condition === 'tied') && !standing.learner) continue;
    if (condition !== 'tied' || standing.learner !== browser) return { token, ...standing };
  }
  return undefined;
}

/** A cookie gives way to an offered one only once the browser has sent that back, so a lost answer costs nothing. */
async function claimOf(request: IncomingMessage, site: Site): Promise<Claim | undefined> {
  const { browsers, store, replica, publicUrl } = site;
  const claim = await firstThatCounts(request, site);
  const [offer] = offersIn(request, publicUrl);
  if (!claim || !offer) return claim;
  const { learner } = claim;
  const [browser, successor] = [browserOf(claim.token), browserOf(offer.token)];
  const due = browser === learner || predatesPrefix(claim.token, publicUrl);
  if (learner && due && !(await browsers.hasData(successor))) {
    await store.learners.replace({ learner, browser, successor });
    // Other browsers connect again, unless they had the same cookie.
    browsers.shutOut(learner, [successor]);
    await replica?.calls.tell('relinked', learner, successor);
  }
  // Another request of this browser may have been first.
  return firstThatCounts(request, site);
}

export const tokenIn = (request: IncomingMessage): string | undefined =>
  tokensIn(request, HOST_ONLY)[0] ?? tokensIn(request)[0];

/** Until the request has been welcomed, this is only whom its cookie claims to be. */
export function learnerIn(request: IncomingMessage): string | undefined {
  const found = learners.get(request);
  if (found?.failure) throw found.failure;
  const token = tokenIn(request);
  return found ? found.learner : token && browserOf(token);
}

/** Gives nothing if the database could not say. */
async function recognise(
  request: IncomingMessage,
  site: Site,
  visitor: ServerResponse | Duplex,
  hangUp: () => void,
): Promise<Partial<Claim> | undefined> {
  try {
    const claim = await claimOf(request, site);
    const { learner } = claim ?? {};
    learners.set(request, { learner });
    // A replica of the first release knows a learner only by their first cookie, under the plain name.
    const plain = isOverHttps(request, site.publicUrl) ? tokensIn(request) : [];
    settleToken(
      request,
      learner && claim?.token,
      plain.find((token) => browserOf(token) === learner),
    );
    if (claim && learner && !visitor.destroyed)
      visitor.once('close', site.browsers.follow({ browser: browserOf(claim.token), learner, hangUp }));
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

interface Sent {
  offers: Offer[];
  /** Of two cookies of one name, one may be planted, and renewing that would overwrite the other. */
  isAlone: boolean;
}

/** A browser's cookie from before the prefix may have been planted, so it is exchanged for one that nobody else has. */
function renewalOf(token: string, sent: Sent, request: IncomingMessage, publicUrl?: URL): string[] {
  const { offers, isAlone } = sent;
  const due = predatesPrefix(token, publicUrl) && isOverHttps(request, publicUrl) && isFromBrowser(request);
  // Only with a page, since a late answer to a script could undo a change of cookie.
  const isPage = request.headers.accept?.startsWith('text/html');
  const prolonged = isAlone && isPage && !predatesPrefix(token, publicUrl);
  const kept = prolonged || offers.some((offer) => offer.token === token);
  return [
    ...(due ? [offerCookie(request, publicUrl)] : []),
    ...(kept ? [learnerCookie(token, request, publicUrl)] : []),
    ...offers.map((offer) => spentOffer(offer, request, publicUrl)),
  ];
}

/** Gives a newcomer, or a browser that is shut out, a new cookie, and lets this very request be theirs. Never rejects. */
export async function welcome(request: IncomingMessage, response: ServerResponse, site: Site): Promise<void> {
  const { publicUrl, browsers } = site;
  const isAlone = tokensIn(request, HOST_ONLY).length > 0 || new Set(tokensIn(request)).size <= 1;
  const sent = { offers: offersIn(request, publicUrl), isAlone };
  // One that holds back its body could act long after it was shut out.
  const claim = await recognise(request, site, response, () => request.complete || response.destroy());
  // A form posted from another site comes without the cookie, and a new one would replace it for good.
  if (!claim || !hasOwnOrigin(request, publicUrl)) return;
  if (claim.token && claim.learner) {
    const renewal = renewalOf(claim.token, sent, request, publicUrl);
    if (renewal.length > 0) response.setHeader('set-cookie', renewal);
    return;
  }
  const token = newToken(publicUrl);
  learners.set(request, { learner: browserOf(token) });
  settleToken(request, token);
  browsers.noteNew(browserOf(token));
  const { ended } = claim;
  if (ended?.why === 'replaced' && Date.now() - ended.at.getTime() < HAND_OVER_MS) return;
  const farewell =
    ended && farewellCookie(ended.why === 'deleted' ? 'deleted' : 'revoked', request, publicUrl);
  response.setHeader('set-cookie', [
    learnerCookie(token, request, publicUrl),
    ...(farewell ? [farewell] : []),
  ]);
}
