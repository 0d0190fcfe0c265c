import { EventEmitter } from 'node:events';
import { afterEach, expect, test, vi } from 'vitest';
import type { WebSocket } from 'ws';
import { PACE_MS, serveViews } from './view-socket';

afterEach(() => vi.useRealTimers());

function flooded() {
  vi.useFakeTimers();
  const sent: string[] = [];
  const socket = Object.assign(new EventEmitter(), { send: (view: string) => sent.push(view) });
  const source = new EventEmitter();
  const stopping = new AbortController();
  let revision = 0;
  serveViews(socket as unknown as WebSocket, source, () => revision, stopping.signal);
  for (; revision < 10_000; revision++) source.emit('change');
  return { sent, socket, stopping };
}

test('a flood of changes costs one more view, the latest', () => {
  const { sent } = flooded();
  vi.advanceTimersByTime(10 * PACE_MS);
  expect(sent).toEqual(['0', '10000']);
});

test('a server that stops sends the view that was waiting', () => {
  const { sent, stopping } = flooded();
  stopping.abort();
  expect(sent).toEqual(['0', '10000']);
});

test('a closed socket leaves no timer', () => {
  flooded().socket.emit('close');
  expect(vi.getTimerCount()).toBe(0);
});

test('no view is sent once it is not allowed, though nobody has closed the socket', async () => {
  vi.useFakeTimers();
  const sent: string[] = [];
  const socket = Object.assign(new EventEmitter(), { send: (view: string) => sent.push(view) });
  const source = new EventEmitter();
  let signedIn = true;
  const [view, allowed] = [() => signedIn, async () => signedIn];
  serveViews(socket as unknown as WebSocket, source, view, new AbortController().signal, PACE_MS, allowed);
  await vi.advanceTimersByTimeAsync(10 * PACE_MS);
  signedIn = false;
  source.emit('change');
  await vi.advanceTimersByTimeAsync(10 * PACE_MS);
  expect(sent).toEqual(['true']);
});
