import { throttle } from 'es-toolkit';
import type { WebSocket } from 'ws';
import { coalesced } from '../store/batched';

const HEARTBEAT_MS = 15_000;
const MAX_UNSENT_BYTES = 4 * 2 ** 20;
/** A sandbox can forge the end of a command as fast as it can print, so what follows one is paced. */
export const PACE_MS = 50;

type Changing = Record<'on' | 'off', (event: 'change', listener: () => void) => unknown>;

/** What to do with a socket whose handshake was accepted. */
export type Serve = (socket: WebSocket) => void;

export function followChanges(socket: WebSocket, source: Changing, listener: () => void): void {
  source.on('change', listener);
  socket.on('close', () => source.off('change', listener));
  listener();
}

/** `allowed` is asked after a view is taken and before it is sent, and must not reject. */
export function serveViews(
  socket: WebSocket,
  source: Changing,
  view: () => unknown,
  stopping: AbortSignal,
  paceMs: number = PACE_MS,
  allowed?: () => Promise<boolean>,
): void {
  const deliver = (json: string): void =>
    socket.bufferedAmount > MAX_UNSENT_BYTES ? socket.terminate() : socket.send(json);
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
}
