import { LoaderCircle, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button } from './button';
import { Note } from './note';
import { useWords } from '../words/use-words';
import styles from './awaited.module.css';
import type { Reply } from './use-reply';

/** Stands in for a reply that has not come, or has failed. */
export function Awaited({ reply, text }: { reply: Reply<unknown>; text?: string }): ReactNode {
  const words = useWords().debrief;
  if (reply.value) return null;
  if (!reply.error) {
    return (
      <p className={styles.waiting} aria-busy>
        <LoaderCircle className="spin" />
        {text ?? words.loading}
      </p>
    );
  }
  const retry = (
    <Button size="small" onClick={reply.reload}>
      {words.retry}
    </Button>
  );
  return (
    <Note tone="harm" role="alert" icon={<TriangleAlert />} action={retry}>
      {reply.error}
    </Note>
  );
}
