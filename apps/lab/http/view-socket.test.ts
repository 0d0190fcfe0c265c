import { EventEmitter, once } from 'node:events';
import type { AddressInfo } from 'node:net';
import { afterEach, expect, onTestFinished, test, vi } from 'vitest';
import { WebSocket, WebSocketServer } from 'ws';
import { serveViews } from './view-socket';

const PACE_MS = 50;

afterEach(() => vi.useRealTimers());

function flooded() {
  vi.useFakeTimers();
  const sent: string[] = [];
  const socket = Object.assign(new EventEmitter(), { send: (view: string) => sent.push(view) });
  const source = new EventEmitter();
  const stopping = new AbortController();
  let revision = 0;
  serveViews({}, { source, view: () => ({ revision }), paceMs: PACE_MS })(
    socket as unknown as WebSocket,
    stopping.signal,
  );
  for (; revision < 10_000; revision++) source.emit('change');
  return { sent, socket, stopping };
}

test('a flood of changes costs one more view, the latest', () => {
  const { sent } = flooded();
  vi.advanceTimersByTime(10 * PACE_MS);
  expect(sent).toEqual(['{"revision":0}', '{"revision":10000}']);
});

test('a server that stops sends the view that was waiting', () => {
  const { sent, stopping } = flooded();
  stopping.abort();
  expect(sent).toEqual(['{"revision":0}', '{"revision":10000}']);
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
  const [view, allowed] = [() => ({ signedIn }), async () => signedIn];
  serveViews({}, { source, view, paceMs: PACE_MS, allowed })(
    socket as unknown as WebSocket,
    new AbortController().signal,
  );
  await vi.advanceTimersByTimeAsync(10 * PACE_MS);
  signedIn = false;
  source.emit('change');
  await vi.advanceTimersByTimeAsync(10 * PACE_MS);
  expect(sent).toEqual(['{"signedIn":true}']);
});

test.each([
  ['/', { title: 'Demo', step: 2 }],
  ['/?patches', [{ op: 'replace', path: '/step', value: 2 }]],
])('at %s the first view is whole, and a change is sent as %j', async (path, second) => {
  const source = new EventEmitter();
  const view = { title: 'Demo', step: 1 };
  const server = new WebSocketServer({ host: '127.0.0.1', port: 0 });
  server.on('connection', (socket, request) =>
    serveViews(request, { source, view: () => view })(socket, new AbortController().signal),
  );
  await once(server, 'listening');
  const client = new WebSocket(`ws://127.0.0.1:${(server.address() as AddressInfo).port}${path}`);
  onTestFinished(() => {
    client.terminate();
    server.close();
  });
  const sent: unknown[] = [];
  client.on('message', (data) => sent.push(JSON.parse(String(data))));
  await once(client, 'message');
  view.step = 2;
  source.emit('change');
  await vi.waitFor(() => expect(sent).toEqual([{ title: 'Demo', step: 1 }, second]));
});
