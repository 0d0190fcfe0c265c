import { useRouter } from 'next/navigation';
import { useState, useTransition } from 'react';
import { ATTEMPTS_PATH, post } from '../api';

interface Start {
  start: (options: { fresh: boolean }) => void;
  starting: boolean;
  error?: string;
}

/** Begins or continues an attempt, and goes to its workbench. */
export function useStart(slug: string): Start {
  const router = useRouter();
  const [starting, startTransition] = useTransition();
  const [error, setError] = useState<string>();

  function start({ fresh }: { fresh: boolean }): void {
    setError(undefined);
    startTransition(async () => {
      try {
        const { id } = await post(ATTEMPTS_PATH, { lesson: slug, fresh });
        startTransition(() => router.push(`/attempts/${id}`));
      } catch (failure) {
        setError((failure as Error).message);
      }
    });
  }

  return { start, starting, error };
}
