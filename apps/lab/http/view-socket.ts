import type { IncomingMessage } from 'node:http';
import { throttle } from 'es-toolkit';
import jsonPatch from 'fast-json-patch';
import type { WebSocket } from 'ws';
import { coalesced } from '../shared/batched';
import type { Serve } from './routing';

const HEARTBEAT_MS = 15_000;
const MAX_UNSENT_BYTES = 4 * 2 ** 20;
/** A sandbox can forge the end of a command as fast as it can print, so what follows one is paced. */
const PACE_MS = 50;

type Changing = Record<'on' | 'off', (event: 'change', listener: () => void) => unknown>;

export interface Views {
  source: Changing;
  view(): object;
  paceMs?: number;
  /** Asked after a view is taken and before it is sent. It must not reject. */
  allowed?(): Promise<boolean>;
}

export function followChanges(socket: WebSocket, source: Changing, listener: () => void): void {
  source.on('change', listener);
  socket.on('close', () => source.off('change', listener));
  listener();
}

/** With `patches` in the address, each view after the first is a JSON Patch of the one before. */
export function serveViews(
  { url = '' }: Pick<IncomingMessage, 'url'>,
  { source, view, paceMs = PACE_MS, allowed }: Views,
): Serve {
  const wantsPatches = new URLSearchParams(url.split('?')[1]).has('patches');
  return (socket, stopping) => {
    let last: object | undefined;
    const deliver = (json: string): void => {
      if (socket.bufferedAmount > MAX_UNSENT_BYTES) return socket.terminate();
      const [before, now] = [last, wantsPatches ? (JSON.parse(json) as object) : undefined];
      last = now;
      socket.send(before && now ? JSON.stringify(jsonPatch.compare(before, now)) : json);
    };
    const sendIfAllowed = coalesced(async () => {
      const json = JSON.stringify(view());
      if (await allowed?.()) deliver(json);
    });
    const send = (): void => (allowed ? void sendIfAllowed() : deliver(JSON.stringify(view())));
    let answered = true;
    const heartbeat = setInterval(() => {
      if (!answered) return socket.terminate();
      answered = false;
      socket.ping();
      send();
    }, HEARTBEAT_MS);
    const paced = throttle(send, paceMs);
    // The last view says that the work was saved.
    stopping.addEventListener('abort', paced.flush);
    socket.on('pong', () => (answered = true));
    socket.on('close', () => {
      clearInterval(heartbeat);
      paced.cancel();
      stopping.removeEventListener('abort', paced.flush);
    });
    followChanges(socket, source, paced);
  };
}
