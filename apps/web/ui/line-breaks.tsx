import type { ReactNode } from 'react';

/** Offers a line break at each place where `at` splits the text. */
export function withBreaks(text: string, at: RegExp): ReactNode {
  return text.split(at).flatMap((part, index) => [part, <wbr key={index} />]);
}

/** Offers a line break after each dot, and in a pinch after each underscore. */
export function Address({ text }: { text: string }): ReactNode {
  return text.split(/(?<=\.)/).map((part, at) => (
    <span key={at} className="unbroken">
      {withBreaks(part, /(?<=_)/)}
    </span>
  ));
}
