import { useCallback, useEffect, useState } from 'react';
import type { AttemptView } from '../../core/views';
import { ATTEMPTS_PATH, post, request } from '../api';
import { watchSocket } from '../watch-socket';
import { useLanguageQuery } from '../words/use-words';
import { leaveFor, leaveForgotten, leaveOnFarewell } from '../your-data/forget';

type Action =
  | 'check'
  | 'hint'
  | 'reply'
  | 'solution'
  | 'solution/apply'
  | 'skip'
  | 'undo'
  | 'rewind'
  | 'go-back'
  | 'hand'
  | 'dismiss-message'
  | 'decline-rewind'
  | 'extend'
  | 'end'
  | 'resume';

export interface Attempt {
  view: AttemptView;
  connected: boolean;
  /** Does nothing while the same request is still on its way, so a double click opens one hint. */
  act: (action: Action, body?: object) => void;
  pending: Action[];
  error?: string;
  dismissError: () => void;
}

/** A switch of language brings a new `initial`. */
export function useAttempt(initial: AttemptView): Attempt {
  // Named in each request, so that a choice in another tab does not change this one by halves.
  const query = useLanguageQuery();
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
      watchSocket<AttemptView>(`${ATTEMPTS_PATH}/${initial.id}/events${query}`, {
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
          request(`${ATTEMPTS_PATH}/${initial.id}`).catch(() => undefined);
        },
      }),
    [initial.id, query, accept],
  );

  useEffect(() => {
    if (!view.erased) return;
    // It may have gone with its class, and the learner's other data is then still there.
    if (inClass) leaveFor('/join?gone');
    else leaveForgotten('deleted');
  }, [view.erased, inClass]);

  useEffect(() => leaveOnFarewell(), []);

  function act(action: Action, body?: object): void {
    const asked = { action, json: JSON.stringify(body) };
    if (requests.some((other) => other.action === action && other.json === asked.json)) return;
    setError(undefined);
    setRequests((others) => [...others, asked]);
    post(`${ATTEMPTS_PATH}/${initial.id}/${action}${query}`, body)
      .then(accept)
      .catch((failure: Error) => setError(failure.message))
      .finally(() => setRequests((all) => all.filter((other) => other !== asked)));
  }

  const pending = requests.map(({ action }) => action);
  return { view, connected, act, pending, error, dismissError: () => setError(undefined) };
}
