/** The API: an introduction, then the table of routes. */
import { z } from 'zod';
import { API_PATH, DEFAULT_BODY_KIB, type Route } from '../../apps/core/api/route';
import { routes } from '../../apps/core/api/routes';
import { template } from './template';

/** A route is listed under the longest of these that begins its path. */
const PREFIXES = ['', '/attempts/:id', '/classes/:class', '/instructor', '/instructor/classes/:class'];

function entry(method: string, path: string, route: Route): string {
  const query = route.query ? `?${route.query.map((name) => `${name}=`).join('&')}` : '';
  const fields = Object.entries(route.body ?? {}).map(
    ([name, field]) => `${name}${z.safeParse(field, undefined).success ? '?' : ''}`,
  );
  const kib = route.maxKib;
  const notes = [
    ...(route.rates ?? []).map((rate) => `_${rate}_`),
    kib && (kib < 1024 ? `${kib} KB` : `${kib / 1024} MB`),
    route.open && 'no sign-in',
  ].filter(Boolean);
  const body = fields.length > 0 ? ` \`{${fields.join(', ')}}\`` : '';
  return `- \`${method} ${path}${query}\`${body}: ${route.does} ${route.reply}${notes.length > 0 ? ` (${notes.join(', ')})` : ''}.`;
}

export function api(): string {
  const groups = new Map(PREFIXES.map((prefix) => [prefix, [] as string[]]));
  for (const [key, route] of Object.entries<Route>(routes)) {
    const [method = '', path = ''] = key.split(' ');
    const prefix = PREFIXES.findLast((one) => path.startsWith(`${one}/`)) ?? '';
    groups.get(prefix)?.push(entry(method, path.slice(prefix.length), route));
  }
  return [
    template('api.md'),
    `Each route shows its JSON body (\`?\` marks an optional field), what it does and its reply. Brackets give its [rates](#rates), and its largest body if that is not ${DEFAULT_BODY_KIB} KB.\n`,
    ...[...groups].map(
      ([prefix, entries]) => `### Under \`${API_PATH}${prefix}\`\n\n${entries.join('\n')}\n`,
    ),
  ].join('\n');
}
