import { TriangleAlert } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Note } from './note';

interface Action {
  /** Does nothing while the one before is under way. */
  run: (work: () => Promise<unknown>) => void;
  busy: boolean;
  /** Why the last one failed. */
  error?: string;
  /** The same, as a note. */
  failure: ReactNode;
}

export function useAction(): Action {
  const [busy, setBusy] = useState(false);
  const [error, setError] = useState<string>();
  function run(work: () => Promise<unknown>): void {
    if (busy) return;
    setBusy(true);
    setError(undefined);
    work()
      .catch(({ message }: Error) => setError(message))
      .finally(() => setBusy(false));
  }
  const failure = error && (
    <Note tone="harm" role="alert" icon={<TriangleAlert />}>
      {error}
    </Note>
  );
  return { run, busy, error, failure };
}
