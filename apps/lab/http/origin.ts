import type { IncomingMessage } from 'node:http';
import { Problem } from '../../core/problem';

/**
 * A page may act if it came from the address that the request was sent to, which covers localhost,
 * a tunnel and a LAN, or from the public URL. Only programs, never pages, send no Origin.
 */
export function assertOwnOrigin(
  { headers: { origin, host } }: IncomingMessage,
  publicUrl: URL | undefined,
): void {
  if (origin === undefined || origin === publicUrl?.origin) return;
  if (host !== publicUrl?.host && [`http://${host}`, `https://${host}`].includes(origin)) return;
  throw new Problem(
    `This server does not take requests from pages at ${origin.slice(0, 200)}. ` +
      'If that is where learners open it, start the server with --url or TFGARDEN_URL set to that address.',
    'forbidden-origin',
  );
}
