import type { Context } from 'hono';
import { deleteCookie, getCookie } from 'hono/cookie';
import { z } from 'zod';
import { msg } from '../../../core/messages/message';
import { Problem } from '../../../core/problem';
import { HOST_ONLY, type LinkPreview } from '../../../core/your-data';
import { downloadOf } from '../../learners/download';
import { linkHash, newSecret, openLink, readLink } from '../../learners/private-link';
import { browserOf, newToken, predatesPrefix } from '../../learners/tokens';
import { yourData } from '../../learners/your-data';
import { bodyOf, limitBody } from '../body';
import { tokenIn } from '../learner';
import { isOverHttps, learnerCookie, offerCookie } from '../learner-cookie';
import { type Api, type Env, languages, learner, owned } from '../routing';
import type { Site } from '../site';

function linkRoutes(api: Api, { attempts, steward, publicUrl }: Site): void {
  const { learners } = attempts.around.store;
  // The secret travels in a body, since addresses are logged.
  const secretIn = async (context: Context<Env>): Promise<string> =>
    (await bodyOf(context, { secret: z.string() })).secret;
  const ownToken = (context: Context<Env>): string => tokenIn(context.env.incoming) as string;

  /** Changes nothing yet. The browser asks again by itself, and so shows that the new cookie has reached it. */
  function againWithNewCookie(context: Context<Env>): Response {
    context.header('set-cookie', offerCookie(context.env.incoming, publicUrl));
    return context.redirect(context.req.path, 307);
  }

  async function relink(context: Context<Env>, reply: object, link?: string): Promise<Response> {
    const own = learner(context);
    const staying = await learners.relink({ learner: own, browser: browserOf(ownToken(context)), link });
    if (staying === 'copied') return againWithNewCookie(context);
    if (staying === 'ended') throw new Problem(msg('link.notShared'), 'not-found');
    attempts.browsers.shutOut(own, staying);
    await attempts.around.replica?.calls.tell('relinked', own, ...staying);
    return context.json(reply);
  }

  api.post('/learner/link', limitBody(16), async (context) => {
    // Or whoever plants that cookie would keep a way in.
    if (predatesPrefix(ownToken(context), publicUrl)) return againWithNewCookie(context);
    const secret = newSecret();
    return relink(context, { secret, origin: publicUrl?.origin }, linkHash(secret));
  });
  api.delete('/learner/link', limitBody(16), (context) => relink(context, {}));
  api.post('/learner/link/preview', limitBody(1), async (context) => {
    const linked = await readLink(learners, await secretIn(context));
    return context.json<LinkPreview>({
      same: linked === learner(context),
      there: (await learners.attempts(linked)).length,
      here: (await learners.attempts(learner(context))).length,
    });
  });
  api.post('/learner/link/open', limitBody(1), async (context) => {
    const secret = await secretIn(context);
    const linked = await readLink(learners, secret);
    const isNew = linked !== learner(context);
    const token = isNew ? newToken(publicUrl) : ownToken(context);
    if (isNew) await openLink(learners, secret, browserOf(token));
    await (steward ?? attempts).merge(learner(context), linked);
    context.header('set-cookie', learnerCookie(token, context.env.incoming, publicUrl));
    return context.json({});
  });
}

export function learnerRoutes(api: Api, site: Site): void {
  const { attempts } = site;
  linkRoutes(api, site);
  api.get('/learner', async (context) =>
    context.json(await yourData(attempts.around, learner(context), languages(context))),
  );
  api.delete('/learner', limitBody(16), async (context) => {
    await (site.steward ?? attempts).erase(learner(context));
    const secure = isOverHttps(context.env.incoming, site.publicUrl);
    for (const name of Object.keys(getCookie(context))) {
      if (/^tfgarden[_-]/.test(name)) deleteCookie(context, name);
      if (secure && name.startsWith(`${HOST_ONLY}tfgarden_`)) deleteCookie(context, name, { secure });
    }
    return context.json({});
  });
  api.get('/attempts/:id/download', async (context) => {
    const { attempt } = await owned(site, context);
    return context.body(new Uint8Array(await downloadOf(attempt)), 200, {
      'content-type': 'application/zip',
      'content-disposition': `attachment; filename="${attempt.bundle.slug}.zip"`,
    });
  });
}
