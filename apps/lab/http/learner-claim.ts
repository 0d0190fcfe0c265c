/** Which of a request's cookies counts. */
import type { IncomingMessage } from 'node:http';
import { HOST_ONLY } from '../../core/your-data';
import { browserOf, predatesPrefix } from '../learners/tokens';
import type { BrowserStatus } from '../store/learner-store';
import { isFromBrowser, isOverHttps, offersIn, tokensIn } from './learner-cookie';
import type { Site } from './site';

const MOST_TOKENS = 16;

export interface Claim extends BrowserStatus {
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
export async function claimOf(request: IncomingMessage, site: Site): Promise<Claim | undefined> {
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
