import type { Hono } from 'hono';
import { accepts } from 'hono/accepts';
import { translate } from '../../core/messages/catalogs';
import { nameRoute } from './access-log';
import type { Env } from './routing';
import type { Site } from './site';

export function healthRoutes(app: Hono<Env>, { preparing, lab, trouble }: Site): void {
  app.on('GET', ['/healthz', '/readyz'], ({ env, req }, next) => {
    nameRoute(env.incoming, req.path);
    return next();
  });
  app.get('/healthz', (context) => context.text('ok\n'));
  app.get('/readyz', async (context) => {
    const found = trouble();
    const setUp = translate(preparing(), []);
    const waitingFor = found?.message ?? setUp;
    const status = waitingFor ? 503 : 200;
    const supports = ['text/plain', 'application/json'];
    if (accepts(context, { header: 'Accept', supports, default: 'text/plain' }) === 'text/plain')
      return context.text(`${waitingFor ?? 'ok'}\n`, status);
    const pool = setUp ? undefined : (await lab).pool.status;
    return context.json({ ready: !waitingFor, pool, cause: found?.cause }, status);
  });
}
