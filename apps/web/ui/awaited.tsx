import { LoaderCircle, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import { Note } from './note';
import { useWords } from '../words/use-words';
import styles from './awaited.module.css';
import type { Reply } from './use-reply';
import { Retry } from './retry';

/** Stands in for a reply that has not come, or has failed. */
export function Awaited({ reply, text }: { reply: Reply<unknown>; text?: string }): ReactNode {
  const words = useWords().site;
  if (reply.value) return null;
  if (!reply.error) {
    return (
      <p className={styles.waiting} aria-busy>
        <LoaderCircle className="spin" />
        {text ?? words.loading}
      </p>
    );
  }
  return (
    <Note tone="harm" role="alert" icon={<TriangleAlert />} action={<Retry onClick={reply.reload} />}>
      {reply.error}
    </Note>
  );
}
