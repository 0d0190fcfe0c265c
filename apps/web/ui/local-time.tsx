'use client';

import { type ReactNode, useSyncExternalStore } from 'react';
import { dateAndTime } from '../words/time';
import { useLanguage } from '../words/use-words';

const never = (): (() => void) => () => undefined;

/** Empty until it is in the browser, since the server does not know the reader's time zone. */
export function LocalTime({ at }: { at: string }): ReactNode {
  const language = useLanguage();
  const written = (): string => dateAndTime(at, language);
  return <time dateTime={at}>{useSyncExternalStore(never, written, () => '')}</time>;
}
