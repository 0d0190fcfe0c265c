import type { ReactNode } from 'react';

/** Splits a text so that each word with a hyphen is at an odd index. */
export function aroundHyphenated(text: string): string[] {
  return text.split(/((?<!\S)[^\s-]*-\S*)/);
}

/** Browsers wrap after a hyphen, and then `-auto-approve` reads as two arguments. */
export function Unbroken({ text }: { text: string }): ReactNode {
  return aroundHyphenated(text).map((part, index) =>
    index % 2 === 0 ? (
      part
    ) : (
      <span key={index} className="unbroken">
        {part}
      </span>
    ),
  );
}
