import { useEffect, useEffectEvent, useState } from 'react';
import type { Board } from '../../../core/classes/board';
import { watchSocket } from '../../api/watch-socket';
import { useDashboard } from '../signed-in';
import { type ApiFailure, read } from '../../api/client';

const TICK_MS = 1000;

/** The board's `now` runs on between views, so a wrong clock in this computer does not matter. */
export function useBoard(id: string): { board?: Board; connected: boolean } {
  const [board, setBoard] = useState<Board>();
  const [connected, setConnected] = useState(true);
  const reloadDashboard = useEffectEvent(useDashboard().reload);
  useEffect(() => {
    let ahead = 0;
    const timer = setInterval(
      () => setBoard((last) => last && { ...last, now: ahead + performance.now() }),
      TICK_MS,
    );
    const stop = watchSocket(
      'SOCKET /instructor/classes/:class/board',
      { class: id },
      {
        onView(view) {
          ahead = view.now - performance.now();
          setBoard(view);
          setConnected(true);
        },
        onLost() {
          setConnected(false);
          // A browser is not told why a socket was refused.
          read('GET /instructor/classes/:class', { class: id }).catch(({ code }: ApiFailure) => {
            if (code === 'signed-out' || code === 'not-found') reloadDashboard();
          });
        },
      },
    );
    return () => {
      clearInterval(timer);
      stop();
    };
  }, [id]);
  return { board, connected };
}
