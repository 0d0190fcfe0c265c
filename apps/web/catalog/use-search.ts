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
    const search = async (): Promise<Found> => {
      if (!text) return {};
      // Terraform prints its errors last.
      const json = { text: text.slice(-MAX_SEARCH_CHARACTERS) };
      return call('POST /search', {}, json, abort.signal).catch((error: unknown) => ({
        failure: messageOf(error),
      }));
    };
    const show = (reply: Found): void => {
      if (!abort.signal.aborted) setFound(reply);
    };
    const timer = setTimeout(() => void search().then(show), text ? PAUSE_MS : 0);
    return () => {
      clearTimeout(timer);
      abort.abort();
    };
  }, [text]);
  return text ? found : {};
}
