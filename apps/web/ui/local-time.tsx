'use client';

import type { ReactNode } from 'react';
import { dateAndTime } from '../words/time';
import { useWords } from '../words/use-words';
import { useHydrated } from './use-hydrated';

/** Empty until it is in the browser, since the server does not know the reader's time zone. */
export function LocalTime({ at }: { at: string }): ReactNode {
  const language = useWords().locale;
  return <time dateTime={at}>{useHydrated() && dateAndTime(at, language)}</time>;
}
