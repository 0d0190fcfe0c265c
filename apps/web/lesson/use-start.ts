import { useRouter } from 'next/navigation';
import { useState, useTransition } from 'react';
import { call } from '../api/client';
import { useClass } from '../site/in-class';

interface Start {
  start: (options: { fresh: boolean }) => void;
  starting: boolean;
  error?: string;
}

/** Begins or continues an attempt, and goes to its workbench. */
export function useStart(slug: string): Start {
  const router = useRouter();
  const within = useClass();
  const [starting, startTransition] = useTransition();
  const [error, setError] = useState<string>();

  function start({ fresh }: { fresh: boolean }): void {
    setError(undefined);
    startTransition(async () => {
      try {
        const { id } = await call('POST /attempts', {}, { lesson: slug, fresh, class: within?.id });
        startTransition(() => router.push(`/attempts/${id}`));
      } catch (failure) {
        setError((failure as Error).message);
      }
    });
  }

  return { start, starting, error };
}
