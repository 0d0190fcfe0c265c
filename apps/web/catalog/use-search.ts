import { delay } from 'es-toolkit';
import { useEffect, useState } from 'react';
import { type LessonMatch, MAX_SEARCH_CHARACTERS } from '../../core/lesson/search';
import { messageOf } from '../../core/errors';
import { call } from '../api/client';

const PAUSE_MS = 200;

interface Found {
  matches?: LessonMatch[];
  failure?: string;
}

export function useSearch(text: string): Found {
  const [found, setFound] = useState<Found>({});
  useEffect(() => {
    const abort = new AbortController();
    const { signal } = abort;
    async function search(): Promise<Found> {
      if (!text) return {};
      await delay(PAUSE_MS, { signal });
      // Terraform prints its errors last.
      return call('POST /search', {}, { text: text.slice(-MAX_SEARCH_CHARACTERS) }, signal);
    }
    void search()
      .catch((error: unknown) => ({ failure: messageOf(error) }))
      .then((reply) => signal.aborted || setFound(reply));
    return () => abort.abort();
  }, [text]);
  return text ? found : {};
}
