import { useEffect, useRef, useState } from 'react';
import { messageOf } from '../../core/errors';
import type { CallsView } from '../../core/workbench/calls';
import { read } from '../api/client';
import { useAttemptContext } from '../attempt/context';

interface Reading {
  view?: CallsView;
  failure?: string;
}

/** Asks after each command while the view is live. The last answer stays on show until its sandbox goes. */
export function useCalls(live: boolean): Reading & { refresh: () => void } {
  const { id, workRevision, sandbox } = useAttemptContext().attempt.view;
  const sandboxId = sandbox.state === 'ready' ? sandbox.id : undefined;
  const [reading, setReading] = useState<Reading & { sandboxId?: string }>({});
  const [tries, setTries] = useState(0);
  const previous = useRef<Promise<void>>(undefined);

  useEffect(() => {
    if (!live) return undefined;
    let wanted = true;
    const ask = async (): Promise<void> => {
      if (!wanted) return;
      try {
        setReading({ view: await read('GET /attempts/:id/calls', { id }), sandboxId });
      } catch (error) {
        const failure = messageOf(error);
        setReading((last) => ({ ...(last.sandboxId === sandboxId && last), failure, sandboxId }));
      }
    };
    // One request at a time keeps the replies in order.
    previous.current = previous.current?.then(ask) ?? ask();
    return () => {
      wanted = false;
    };
  }, [live, id, sandboxId, workRevision, tries]);

  return { ...(reading.sandboxId === sandboxId && reading), refresh: () => setTries((count) => count + 1) };
}
