import { useEffect, useEffectEvent, useState } from 'react';
import { type ApiFailure, read, type Answer, type KeyOf, type Params, type RawKey } from '../api/client';

export interface Reply<Value> {
  /** Neither this nor `error`, while the first request is on its way. */
  value?: Value;
  error?: string;
  /** The API's name for the error. */
  code?: string;
  reload: () => void;
}

/** What a GET gives. Without `params` it waits. */
export function useReply<Key extends Exclude<KeyOf<'GET'>, RawKey>>(
  key: Key,
  params: Params<Key> | undefined,
): Reply<Answer<Key>> {
  const [state, setState] = useState<Omit<Reply<Answer<Key>>, 'reload'>>({});
  const asked = JSON.stringify(params);
  const ask = useEffectEvent((signal: AbortSignal) => params && read(key, params, signal));
  const [round, setRound] = useState(0);
  useEffect(() => {
    const leaving = new AbortController();
    ask(leaving.signal)?.then(
      (value) => setState({ value }),
      ({ message, code }: ApiFailure) => leaving.signal.aborted || setState({ error: message, code }),
    );
    return () => leaving.abort();
  }, [key, asked, round]);
  function reload(): void {
    setState(({ value }) => ({ value }));
    setRound((count) => count + 1);
  }
  return { ...state, reload };
}
