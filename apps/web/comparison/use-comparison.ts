import { useEffect, useRef, useState } from 'react';
import { messageOf } from '../../core/errors';
import type { ComparisonView } from '../../core/workbench/comparison';
import { ApiFailure, read } from '../api/client';
import { busyRetryMs } from '../attempt/busy-retry';
import { useAttemptContext } from '../attempt/context';
import { useWords } from '../words/use-words';

export interface Comparing {
  comparison?: ComparisonView;
  roots: string[];
  /** The one chosen, if it is not the first. */
  root?: string;
  /** What is shown may be out of date, and a newer answer is on its way. */
  loading: boolean;
  failure?: string;
  chooseRoot: (root: string | undefined) => void;
  retry: () => void;
}

interface Answer {
  /** What it is an answer to. */
  subject: string;
  moment: string;
  comparison?: ComparisonView;
  failure?: string;
}

/** Asks only while the view is live, one request at a time, and once more if the work changed meanwhile. */
export function useComparison(live: boolean): Comparing {
  const { id, workRevision, sandbox } = useAttemptContext().attempt.view;
  const lang = useWords().locale;
  const [root, chooseRoot] = useState<string>();
  const [tries, setTries] = useState(0);
  const [answer, setAnswer] = useState<Answer>();
  const [roots, setRoots] = useState<string[]>([]);
  const busyTries = useRef(0);
  const subject = JSON.stringify([sandbox.state === 'ready' && sandbox.id, root]);
  const moment = `${subject} ${workRevision} ${tries} ${lang}`;
  const fresh = answer?.moment === moment;
  const inFlight = useRef(false);

  useEffect(() => {
    if (!live || fresh || inFlight.current) return;
    inFlight.current = true;
    void read('GET /attempts/:id/comparison', { id, root })
      .then(
        (comparison) => {
          if (comparison.roots.length) setRoots(comparison.roots);
          return { comparison };
        },
        (error: unknown) => {
          // The folder has gone, or has become a module of another.
          if (error instanceof ApiFailure && error.code === 'not-found') chooseRoot(undefined);
          return { failure: messageOf(error) };
        },
      )
      .then((outcome) => {
        inFlight.current = false;
        setAnswer((last) => ({
          comparison: last?.subject === subject ? last.comparison : undefined,
          ...outcome,
          subject,
          moment,
        }));
      });
  }, [live, fresh, answer, id, root, lang, subject, moment]);

  useEffect(() => {
    if (!answer?.comparison?.busy) busyTries.current = 0;
    if (!live || !answer?.comparison?.busy) return;
    const timer = setTimeout(() => setTries((count) => count + 1), busyRetryMs(busyTries.current++));
    return () => clearTimeout(timer);
  }, [live, answer]);

  const own = answer?.subject === subject ? answer : undefined;
  return {
    comparison: own?.comparison,
    roots,
    root,
    loading: !fresh,
    failure: fresh ? own?.failure : undefined,
    chooseRoot,
    retry: () => setTries((count) => count + 1),
  };
}
