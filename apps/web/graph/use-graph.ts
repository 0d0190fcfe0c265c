import { pickBy } from 'es-toolkit';
import { useEffect, useRef, useState } from 'react';
import { messageOf } from '../../core/errors';
import type { DependencyGraph } from '../../core/workbench/graph';
import { call } from '../api/client';
import { useAttemptContext } from '../attempt/context';

const PAUSE_MS = 300;
const CODE = /\.(tf|tofu)(\.json)?$/;

interface Reading {
  graph?: DependencyGraph;
  failure?: string;
}

/** The last graph that was read stays on show while the next is on its way, or fails. */
export function useGraph(live: boolean, root: string | undefined): Reading & { retry: () => void } {
  const { attempt, drafts } = useAttemptContext();
  const { id, workRevision } = attempt.view;
  const [reading, setReading] = useState<Reading>({});
  const [retries, setRetries] = useState(0);
  const previous = useRef<Promise<void>>(undefined);
  const body = JSON.stringify({ root, drafts: pickBy(drafts, (_text, path) => CODE.test(path)) });

  useEffect(() => {
    if (!live) return undefined;
    let wanted = true;
    const read = async (): Promise<void> => {
      if (!wanted) return;
      try {
        const graph = await call('POST /attempts/:id/graph', { id }, JSON.parse(body) as object);
        setReading({ graph });
      } catch (error) {
        if (wanted) setReading(({ graph }) => ({ graph, failure: messageOf(error) }));
      }
    };
    // One request at a time keeps the replies in order.
    const enqueue = (): void => {
      previous.current = previous.current?.then(read) ?? read();
    };
    const timer = setTimeout(enqueue, previous.current ? PAUSE_MS : 0);
    return () => {
      wanted = false;
      clearTimeout(timer);
    };
  }, [live, id, workRevision, body, retries]);

  return { ...reading, retry: () => setRetries(retries + 1) };
}
