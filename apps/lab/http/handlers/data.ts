import type { Context } from 'hono';
import { deleteCookie, getCookie } from 'hono/cookie';
import type { dataRoutes } from '../../../core/api/learner-routes';
import { hasDebrief } from '../../../core/attempt/state';
import { refuse } from '../../../core/attempt/transitions';
import { forReader } from '../../../core/lesson/languages';
import { msg } from '../../../core/messages/message';
import { Problem } from '../../../core/problem';
import { HOST_ONLY } from '../../../core/your-data';
import type { Attempt } from '../../attempts/attempt';
import { ownChanges, referenceChanges } from '../../debrief/changes';
import { debriefOf, withoutSolutions } from '../../debrief/debrief';
import { downloadOf, yourData } from '../../learners/your-data';
import { linkHash, newSecret, openLink, readLink } from '../../learners/private-link';
import { browserOf, newToken, predatesPrefix } from '../../learners/tokens';
import { tokenIn } from '../learner';
import { isOverHttps, learnerCookie, offerCookie } from '../learner-cookie';
import type { Caller, Env, Handlers } from '../routing';
import type { Site } from '../site';
import { assertSolutions, hasSolutions } from './acting';

type Call = Caller & { context: Context<Env> };

const ownToken = ({ request }: Caller): string => tokenIn(request) as string;

/** A debrief shows every solution. */
function assertFinished({ state }: Attempt): void {
  if (!hasDebrief(state)) refuse(msg('attempt.unfinished'));
}

export function dataHandlers(site: Site): Handlers<typeof dataRoutes> {
  const { browsers, journal, lab, learners, publicUrl, replica, store } = site;

  /** Changes nothing yet. The browser asks again by itself, and so shows that the new cookie has reached it. */
  function againWithNewCookie({ context, request }: Call): Response {
    context.header('set-cookie', offerCookie(request, publicUrl));
    return context.redirect(context.req.path, 307);
  }

  async function relink<Reply>(call: Call, reply: Reply, link?: string): Promise<Reply | Response> {
    const { learner } = call;
    const staying = await store.learners.relink({ learner, browser: browserOf(ownToken(call)), link });
    if (staying === 'copied') return againWithNewCookie(call);
    if (staying === 'ended') throw new Problem(msg('link.notShared'), 'not-found');
    browsers.shutOut(learner, staying);
    await replica?.calls.tell('relinked', learner, ...staying);
    return reply;
  }

  return {
    async 'GET /attempts/:id/debrief'({ attempt, languages }) {
      assertFinished(attempt);
      await journal.written();
      const history = await store.journal.history(attempt.id);
      const debrief = debriefOf(forReader(attempt.bundle, languages), attempt.state, history);
      return hasSolutions(site, attempt) ? debrief : withoutSolutions(debrief);
    },
    async 'GET /attempts/:id/debrief/changes'({ attempt }) {
      assertFinished(attempt);
      return ownChanges(await lab, store.snapshots, attempt);
    },
    async 'GET /attempts/:id/debrief/reference'({ attempt }) {
      assertFinished(attempt);
      assertSolutions(site, attempt);
      return referenceChanges(await lab, attempt.bundle);
    },
    'GET /attempts/:id/download': async ({ attempt, context }) =>
      context.body(new Uint8Array(await downloadOf(attempt, await lab, store)), 200, {
        'content-type': 'application/zip',
        'content-disposition': `attachment; filename="${attempt.bundle.slug}.zip"`,
      }),
    'GET /learner': async (call) => ({
      ...(await yourData(site, call.learner, call.languages)),
      shared: (await store.learners.hasGuests(call.learner, browserOf(ownToken(call)))) || undefined,
    }),
    async 'DELETE /learner'({ learner, request, context }) {
      await learners.erase(learner);
      const secure = isOverHttps(request, publicUrl);
      for (const name of Object.keys(getCookie(context))) {
        if (/^tfgarden[_-]/.test(name)) deleteCookie(context, name);
        if (secure && name.startsWith(`${HOST_ONLY}tfgarden_`)) deleteCookie(context, name, { secure });
      }
      return {};
    },
    'POST /learner/link'(call) {
      // Or whoever plants that cookie would keep a way in.
      if (predatesPrefix(ownToken(call), publicUrl)) return againWithNewCookie(call);
      const secret = newSecret();
      return relink(call, { secret, origin: publicUrl?.origin }, linkHash(secret));
    },
    'DELETE /learner/link': (call) => relink(call, {}),
    async 'POST /learner/link/preview'({ learner, body }) {
      const linked = await readLink(store.learners, body.secret);
      const count = async (whose: string): Promise<number> => (await store.learners.attempts(whose)).length;
      return { same: linked === learner, there: await count(linked), here: await count(learner) };
    },
    async 'POST /learner/link/open'(call) {
      const { learner, body, request, context } = call;
      const linked = await readLink(store.learners, body.secret);
      const isNew = linked !== learner;
      const token = isNew ? newToken(publicUrl) : ownToken(call);
      if (isNew) await openLink(store.learners, body.secret, browserOf(token));
      await learners.merge(learner, linked);
      context.header('set-cookie', learnerCookie(token, request, publicUrl));
      return {};
    },
  };
}
