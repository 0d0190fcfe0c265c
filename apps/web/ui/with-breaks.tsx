import type { ReactNode } from 'react';

/** Offers a line break at each place where `at` splits the text. */
export function withBreaks(text: string, at: RegExp): ReactNode {
  return text.split(at).flatMap((part, index) => [part, <wbr key={index} />]);
}
