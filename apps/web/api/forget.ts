/** Clears what pages keep in this browser, once its learner is gone. */
import { parse, serialize } from 'cookie';
import { attempt as tryTo } from 'es-toolkit';
import { type Farewell, FAREWELL_COOKIE, HOST_ONLY } from '../../core/your-data';

/** Followed by an attempt's id and a colon. */
export const UNSAVED_KEY = 'tfgarden-unsaved:';
const CHANNEL = 'tfgarden-farewell';

let left = false;
/** Why this browser lost its learner while the page was open. */
let heard: Farewell | undefined;

/** From then on nothing may be kept, or it would outlast the clearing. */
export const hasLeft = (): boolean => left;

export function forgetKeys(prefix: string): void {
  // A browser that refuses storage has kept nothing.
  tryTo(() => {
    for (const storage of [localStorage, sessionStorage])
      for (const key of Object.keys(storage)) if (key.startsWith(prefix)) storage.removeItem(key);
  });
}

/** For a page whose work is gone, so it does not ask whether to stay with it. */
export function leaveFor(address: string): void {
  if (left) return;
  left = true;
  addEventListener('beforeunload', (event) => event.stopImmediatePropagation(), { capture: true });
  location.replace(heard ? `/your-data?${heard}` : address);
}

/** Also tells this browser's other pages. */
function forget(why: Farewell): void {
  heard = why;
  forgetKeys('tfgarden-');
  const channel = new BroadcastChannel(CHANNEL);
  channel.postMessage(why);
  channel.close();
}

/** Leaves for the page that says why. */
export function leaveForgotten(why: Farewell): void {
  if (!left) forget(why);
  leaveFor('/your-data');
}

/** Acts on the cookie that any answer of the server may have set. */
export function heedFarewell(): Farewell | undefined {
  const secure = location.protocol === 'https:';
  const name = (secure ? HOST_ONLY : '') + FAREWELL_COOKIE;
  const why = parse(document.cookie)[name];
  if (!why) return undefined;
  document.cookie = serialize(name, '', { path: '/', maxAge: 0, secure });
  forget(why === 'deleted' ? why : 'revoked');
  return heard;
}

/** For a page that shows a learner's work. Returns the way to stop. */
export function leaveOnFarewell(): () => void {
  const channel = new BroadcastChannel(CHANNEL);
  channel.onmessage = ({ data }: MessageEvent<Farewell>) => leaveForgotten(data);
  return () => channel.close();
}
