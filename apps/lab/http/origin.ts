import type { IncomingMessage } from 'node:http';
import { isIP } from 'node:net';
import { hostname as machineName } from 'node:os';
import { msg } from '../../core/messages/message';
import { Problem } from '../../core/problem';

type Request = Pick<IncomingMessage, 'headers'>;

/** Names that public DNS cannot hold, so no stranger can point one at this server. */
const PRIVATE_NAME = /^[^.]+$|\.(localhost|local|lan|internal|test|home\.arpa)$/;

/**
 * A page may act if it came from the public URL, or from the private address that the request was sent
 * to, which covers localhost, a tunnel and a LAN. Only programs and plain reads send no Origin.
 */
export function hasOwnOrigin({ headers: { origin, host } }: Request, publicUrl: URL | undefined): boolean {
  if (origin === undefined || origin === publicUrl?.origin) return true;
  if (![`http://${host}`, `https://${host}`].includes(origin) || !URL.canParse(origin)) return false;
  const { hostname } = new URL(origin);
  return isIP(hostname) !== 0 || PRIVATE_NAME.test(hostname) || hostname === machineName().toLowerCase();
}

export function assertOwnOrigin(request: Request, publicUrl: URL | undefined): void {
  if (hasOwnOrigin(request, publicUrl)) return;
  throw new Problem(
    msg('request.origin', { origin: request.headers.origin?.slice(0, 200) ?? '' }),
    'forbidden-origin',
  );
}
