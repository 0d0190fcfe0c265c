import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { watchSocket } from './watch-socket';

let sockets: any[];
const listener = { onView: vi.fn(), onLost: vi.fn() };
const send = (message: object) => sockets.at(-1).onmessage({ data: JSON.stringify(message) });
const say = (revision: number) => send({ revision });

beforeEach(() => {
  sockets = [];
  vi.clearAllMocks();
  vi.useFakeTimers();
  vi.spyOn(Math, 'random').mockReturnValue(1);
  vi.stubGlobal('location', { origin: 'https://garden.test' });
  vi.stubGlobal('WebSocket', function (url: string) {
    sockets.push({ url, close: vi.fn() });
    return sockets.at(-1);
  });
});

afterEach(() => {
  vi.useRealTimers();
  vi.unstubAllGlobals();
});

test('a connection that falls silent is replaced, and its first view is marked', () => {
  watchSocket('SOCKET /attempts/:id/events', { id: 'one' }, listener);
  expect(sockets[0].url).toBe('wss://garden.test/api/v1/attempts/one/events?patches=1');
  say(7);
  vi.advanceTimersByTime(39_000);
  send([{ op: 'replace', path: '/revision', value: 8 }]);
  vi.advanceTimersByTime(39_000);
  send([]);
  vi.advanceTimersByTime(39_000);
  expect(listener.onLost).not.toHaveBeenCalled();

  vi.advanceTimersByTime(2000);
  expect(listener.onLost).toHaveBeenCalledOnce();
  expect(sockets[0].close).toHaveBeenCalled();
  say(1);
  expect(listener.onView.mock.calls).toEqual([
    [{ revision: 7 }, true],
    [{ revision: 8 }, false],
    [{ revision: 8 }, false],
    [{ revision: 1 }, true],
  ]);
});

test('retries back off to a limit, and start over after a view', () => {
  watchSocket('SOCKET /attempts/:id/events', { id: 'one' }, listener);
  function nextDelay() {
    const lost = Date.now();
    sockets.at(-1).onclose();
    vi.advanceTimersToNextTimer();
    return Date.now() - lost;
  }
  expect(Array.from({ length: 6 }, nextDelay)).toEqual([500, 1000, 2000, 4000, 8000, 8000]);
  say(1);
  expect(nextDelay()).toBe(500);
});

test('leaving the page cancels a retry', () => {
  const stop = watchSocket('SOCKET /attempts/:id/events', { id: 'one' }, listener);
  sockets[0].onclose();
  stop();
  vi.runAllTimers();
  expect(sockets).toHaveLength(1);
});
