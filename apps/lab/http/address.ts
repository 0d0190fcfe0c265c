import type { IncomingMessage } from 'node:http';
import { isIP } from 'node:net';
import { omitBy } from 'es-toolkit';
import ipaddr from 'ipaddr.js';
import proxyAddress from 'proxy-addr';

/** Whether the peer at this address is a proxy of the operator's. */
export type TrustProxy = (address: string, hop: number) => boolean;

const FORWARDED = /^(forwarded|x-forwarded-.*|x-real-ip)$/;
const forwardedFor = new WeakMap<IncomingMessage, string>();

/** `proxies` are addresses, CIDR ranges, or `loopback`, `linklocal` or `uniquelocal`. Throws for anything else. */
export function trustProxies(proxies: string[] = []): TrustProxy {
  return proxyAddress.compile(proxies);
}

/** Notes whom a configured proxy speaks for. Anyone else's forwarded headers are dropped, since Next reads them too. */
export function settleAddress(request: IncomingMessage, trust: TrustProxy): void {
  if (trust(request.socket.remoteAddress ?? '', 0)) {
    const client = proxyAddress(request, trust);
    if (isIP(client)) forwardedFor.set(request, client);
    return;
  }
  request.headers = omitBy(request.headers, (_, name) => FORWARDED.test(String(name)));
}

/** One subscriber holds a whole IPv6 /64, so that counts as one address. */
export function addressKey(address: string): string {
  if (isIP(address) !== 6) return address;
  const parsed = ipaddr.process(address.split('%')[0] ?? '');
  const groups = parsed.toNormalizedString().split(':');
  return parsed.kind() === 'ipv4' ? parsed.toString() : `${groups.slice(0, 4).join(':')}::/64`;
}

/** For a request that another replica has passed on. */
export function speakFor(request: IncomingMessage, client: string): void {
  forwardedFor.set(request, client);
}

export function clientIp(request: IncomingMessage): string {
  return forwardedFor.get(request) ?? request.socket.remoteAddress ?? 'unknown';
}

/** What limits per address count by: `203.0.113.7`, or `2001:db8:0:1::/64`. */
export function clientAddress(request: IncomingMessage): string {
  return addressKey(clientIp(request));
}
