import { readFileSync } from 'node:fs';
import { createServer, type RequestListener } from 'node:http';
import { join } from 'node:path';
import { attempt as tryTo } from 'es-toolkit';
// Not from 'next' itself, whose types would add Next's globals to the whole server.
import next from 'next/dist/server/next.js';
import { ORIGIN_HEADER } from '../../core/interface-languages';
import { lent } from '../../core/services';
import { packageRoot } from '../host/installation';
import { ASSETS, nameRoute } from './access-log';
import { protectPage } from './headers';
import { settleLanguage } from './language';
import { servicesOf } from './page-services';
import type { Site } from './site';

const FOLDER = join(packageRoot, 'apps', 'web');

type Manifest = Record<'staticRoutes' | 'dynamicRoutes', { page: string; regex: string }[]>;

/** The pages that were built, by patterns such as `/lessons/[slug]`. */
export function pageRoutes(): { page: string; matcher: RegExp }[] {
  const manifest = readFileSync(join(FOLDER, '.next', 'routes-manifest.json'), 'utf8');
  const { staticRoutes, dynamicRoutes } = JSON.parse(manifest) as Manifest;
  return [...staticRoutes, ...dynamicRoutes]
    .filter(({ page }) => !page.startsWith('/_'))
    .map(({ page, regex }) => ({ page, matcher: new RegExp(regex) }));
}

export const isAsset = (url: string): boolean => url.startsWith('/_next/');

/** For a request that Next is not to see. */
export function refusalOf(
  method: string | undefined,
  path: string,
): { status: number; text: string } | undefined {
  // Every change goes through the API and its Origin check, so Next never parses a body.
  if (method !== 'GET' && method !== 'HEAD') return { status: 405, text: 'A page can only be read.' };
  // Next would answer 500, which anyone could then set off an operator's alerts with.
  const [malformed] = tryTo(() => decodeURIComponent(path));
  return malformed ? { status: 400, text: 'The address has a % that encodes no character.' } : undefined;
}

export async function openPages(site: Site): Promise<RequestListener> {
  lent.tfgardenServices = servicesOf(site);
  // Next listens for upgrades on the server that it is given, and would end our sockets, so it gets a dummy.
  const pages = next({ dev: false, dir: FOLDER, httpServer: createServer() });
  await pages.prepare();
  const handle = pages.getRequestHandler();
  const routes = pageRoutes();
  return (request, response) => {
    const [path = ''] = (request.url ?? '').split('?');
    nameRoute(request, isAsset(path) ? ASSETS : routes.find(({ matcher }) => matcher.test(path))?.page);
    const refusal = refusalOf(request.method, path);
    if (refusal)
      return void response
        .writeHead(refusal.status, { allow: 'GET, HEAD', 'content-type': 'text/plain', connection: 'close' })
        .end(`${refusal.text}\n`);
    if (!isAsset(path)) settleLanguage(request, response);
    protectPage(request, response);
    request.headers[ORIGIN_HEADER] = site.publicUrl?.origin ?? `http://${request.headers.host}`;
    handle(request, response).catch(() => response.destroy());
  };
}
