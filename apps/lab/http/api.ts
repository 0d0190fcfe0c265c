import { Hono } from 'hono';
import { API_PATH } from '../../core/api/route';
import type { Routes } from '../../core/api/routes';
import { goneAttempt } from '../../core/attempt/decide';
import { outdated } from '../../core/attempt/transitions';
import { msg } from '../../core/messages/message';
import { Problem } from '../../core/problem';
import { nameRoute, noteFailure } from './access-log';
import { assertDeclaredSize, bodyOf } from './body';
import { errorReply } from './errors';
import { healthRoutes } from './health';
import { languagesIn } from './language';
import { assertOwnOrigin } from './origin';
import { requestRates } from './request-rates';
import { admit, callerOf, type Env, findRoute, type Handlers } from './routing';
import type { Site } from './site';

export function createApi(site: Site, handlers: Handlers<Routes>): Hono<Env> {
  const app = new Hono<Env>();
  const withinRates = requestRates(site.replica?.counts);
  app.onError((error, { env: { incoming } }) => {
    const { status, body, headers } = errorReply(error, noteFailure(incoming, error), languagesIn(incoming));
    return Response.json(body, { status, headers });
  });
  app.notFound(({ req: { method, path } }) => {
    throw new Problem(msg('request.unknownRoute', { method, path }), 'not-found');
  });
  healthRoutes(app, site);

  app.all(`${API_PATH}/*`, (context) => {
    const { incoming } = context.env;
    const found = findRoute(context.req.method, incoming.url);
    nameRoute(incoming, found?.pattern);
    assertOwnOrigin(incoming, site.publicUrl);
    context.header('cache-control', 'no-store');
    if (!found) return context.notFound();
    assertDeclaredSize(incoming, found.route);
    const caller = callerOf(incoming);
    return withinRates(found.route, caller, async () => {
      // Before the body, so that no stranger's is read.
      const call = await admit(site, found, caller);
      const { attempt } = call;
      const running = attempt?.running;
      if (attempt) attempt.presence.calls += 1;
      try {
        const handle = handlers[found.key] as (call: object) => object;
        const reply = await handle(
          Object.assign(call, { context, body: await bodyOf(context, found.route) }),
        );
        return reply instanceof Response ? reply : context.json(reply);
      } catch (error) {
        if (attempt && site.attempts.wasErased(attempt.id)) throw goneAttempt('erased');
        // Work in a sandbox dies with it when it is ended or rewound, and that is no fault.
        if (running?.signal.aborted && !(error instanceof Problem)) outdated();
        throw error;
      } finally {
        if (attempt) attempt.presence.calls -= 1;
      }
    });
  });
  return app;
}
