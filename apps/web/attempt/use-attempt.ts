import { useCallback, useEffect, useState } from 'react';
import type { RouteKey } from '../../core/api/routes';
import type { AttemptView } from '../../core/views';
import { call, read, type Answer, type BodyArgument } from '../api/client';
import { watchSocket } from '../api/watch-socket';
import { useWantedLanguages } from '../words/use-words';
import { leaveForgotten, leaveOnFarewell } from '../api/forget';
import { leaveClass } from '../api/leave-class';

/** The routes under an attempt that answer with its view. */
type ActionOf<Key> = Key extends RouteKey & `POST /attempts/:id/${infer Name}`
  ? Answer<Key> extends AttemptView
    ? Name
    : never
  : never;
type Action = ActionOf<RouteKey>;

export interface Attempt {
  view: AttemptView;
  connected: boolean;
  /** Does nothing while the same request is still on its way, so a double click opens one hint. */
  act: <Name extends Action>(action: Name, ...body: BodyArgument<`POST /attempts/:id/${Name}`>) => void;
  pending: Action[];
  error?: string;
  dismissError: () => void;
}

/** A switch of language brings a new `initial`. */
export function useAttempt(initial: AttemptView): Attempt {
  const { id } = initial;
  // The socket connects anew for another language.
  const [lang] = useWantedLanguages();
  const [view, setView] = useState(initial);
  const [connected, setConnected] = useState(true);
  const [requests, setRequests] = useState<{ action: Action; json?: string }[]>([]);
  const [error, setError] = useState<string>();

  const inClass = initial.class !== undefined;

  const accept = useCallback((next: AttemptView): void => {
    setView((shown) => (next.revision < shown.revision ? shown : next));
  }, []);

  useEffect(
    () =>
      watchSocket(
        'SOCKET /attempts/:id/events',
        { id },
        {
          onView(next, first) {
            setConnected(true);
            // A restarted server may count revisions anew.
            if (first) setView(next);
            else accept(next);
          },
          onLost() {
            setConnected(false);
            // On a connection that has gone silent they would never end, and their buttons never work again.
            setRequests([]);
            // A socket cannot tell that this browser has been shut out. An answer can.
            read('GET /attempts/:id', { id }).catch(() => undefined);
          },
        },
      ),
    [id, lang, accept],
  );

  useEffect(() => {
    if (!view.erased) return;
    if (inClass) leaveClass();
    else leaveForgotten('deleted');
  }, [view.erased, inClass]);

  useEffect(() => leaveOnFarewell(), []);

  function act(action: Action, body?: object): void {
    const asked = { action, json: JSON.stringify(body) };
    if (requests.some((other) => other.action === action && other.json === asked.json)) return;
    setError(undefined);
    setRequests((others) => [...others, asked]);
    call(`POST /attempts/:id/${action}`, { id }, body as never)
      .then(accept)
      .catch((failure: Error) => setError(failure.message))
      .finally(() => setRequests((all) => all.filter((other) => other !== asked)));
  }

  const pending = requests.map(({ action }) => action);
  return { view, connected, act, pending, error, dismissError: () => setError(undefined) };
}
