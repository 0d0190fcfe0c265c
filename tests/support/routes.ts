import { Hono } from 'hono';
import { API_PATH } from '../../apps/core/api/route';
import { routes } from '../../apps/core/api/routes';
import { healthRoutes } from '../../apps/lab/http/health';
import { pageRoutes } from '../../apps/lab/http/pages';
import type { Env } from '../../apps/lab/http/routing';
import type { Site } from '../../apps/lab/http/site';

/** Every route, socket and page, read from what the server itself routes by, as `METHOD /pattern`. */
export function routeTable() {
  const app = new Hono<Env>();
  // Its routes are only listed.
  healthRoutes(app, {} as Site);
  const health = app.routes.map(({ method, path }) => `${method} ${path}`);
  const api = Object.keys(routes).map((key) => key.replace(' ', ` ${API_PATH}`));
  const pages = pageRoutes().map(({ page }) => `GET ${page.replace(/\[(\w+)\]/g, ':$1')}`);
  return [...new Set(health), ...api, ...pages];
}
