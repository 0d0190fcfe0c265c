import { applyPatch, type Operation } from 'fast-json-patch';
import { type Answer, type KeyOf, type Params, type RawKey, socketAddress } from './client';

/** The server speaks at least every 15 s. */
const SILENCE_MS = 40_000;
const FIRST_RETRY_MS = 500;
const LONGEST_RETRY_MS = 8000;

interface Listener<View> {
  /** `first` is the first view of a connection. */
  onView: (view: View, first: boolean) => void;
  onLost?: () => void;
}

/** Follows a socket of views, through any number of reconnections, until the returned function is called. */
export function watchSocket<Key extends Exclude<KeyOf<'SOCKET'>, RawKey>>(
  key: Key,
  params: Params<Key>,
  { onView, onLost }: Listener<Answer<Key>>,
): () => void {
  let socket: WebSocket;
  let timer: ReturnType<typeof setTimeout>;
  let failures = 0;

  function hangUp(): void {
    clearTimeout(timer);
    socket.onmessage = socket.onclose = null;
    socket.close();
  }

  function retry(): void {
    hangUp();
    onLost?.();
    const delay = Math.min(FIRST_RETRY_MS * 2 ** failures++, LONGEST_RETRY_MS);
    // Spread out, so that a whole class does not return at the same instant.
    timer = setTimeout(connect, delay * (0.5 + Math.random() / 2));
  }

  function connect(): void {
    let view: Answer<Key> | undefined;
    socket = new WebSocket(socketAddress(key, { ...params, patches: '1' }));
    timer = setTimeout(retry, SILENCE_MS);
    socket.onclose = retry;
    socket.onmessage = ({ data }: MessageEvent<string>) => {
      clearTimeout(timer);
      timer = setTimeout(retry, SILENCE_MS);
      failures = 0;
      const first = view === undefined;
      const message: unknown = JSON.parse(data);
      // Patched as a copy, since React holds the view before.
      view = view
        ? applyPatch(view, message as Operation[], false, false).newDocument
        : (message as Answer<Key>);
      onView(view, first);
    };
  }

  connect();
  return hangUp;
}
