import { delay, noop } from 'es-toolkit';
import { useEffect, useState } from 'react';

const ASK_EVERY_MS = 3000;

async function databaseIsAway(signal: AbortSignal): Promise<boolean> {
  const response = await fetch('/readyz', { headers: { accept: 'application/json' }, signal });
  return ((await response.json()) as { cause?: string }).cause === 'database';
}

/** Whether that is why the page failed; undefined until the server has said. Reloads once it is over. */
export function useDatabaseOutage(): boolean | undefined {
  const [away, setAway] = useState<boolean>();
  useEffect(() => {
    const abort = new AbortController();
    const ask = async (wasAway: boolean): Promise<void> => {
      const isAway = await databaseIsAway(abort.signal).catch(() => wasAway);
      if (abort.signal.aborted) return;
      if (wasAway && !isAway) return location.reload();
      setAway(isAway);
      if (isAway) delay(ASK_EVERY_MS, { signal: abort.signal }).then(() => ask(true), noop);
    };
    void ask(false);
    return () => abort.abort();
  }, []);
  return away;
}
