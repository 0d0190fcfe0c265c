import { LoaderCircle } from 'lucide-react';
import type { ComponentProps, ReactNode } from 'react';
import { useWords } from '../words/use-words';

/** A spinner, and what is awaited. */
export function Waiting({ text, ...paragraph }: { text?: string } & ComponentProps<'p'>): ReactNode {
  const words = useWords().site;
  return (
    <p {...paragraph}>
      <LoaderCircle className="spin" />
      {text ?? words.loading}
    </p>
  );
}
