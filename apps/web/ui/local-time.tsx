'use client';

import type { ReactNode } from 'react';
import { dateAndTime } from '../words/time';
import { useLanguage } from '../words/use-words';
import { useHydrated } from './use-hydrated';

/** Empty until it is in the browser, since the server does not know the reader's time zone. */
export function LocalTime({ at }: { at: string }): ReactNode {
  const language = useLanguage();
  return <time dateTime={at}>{useHydrated() && dateAndTime(at, language)}</time>;
}
