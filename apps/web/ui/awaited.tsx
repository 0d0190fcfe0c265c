import { TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import { Note } from './note';
import styles from './awaited.module.css';
import type { Reply } from './use-reply';
import { Retry } from './retry';
import { Waiting } from './waiting';

/** Stands in for a reply that has not come, or has failed. */
export function Awaited({ reply, text }: { reply: Reply<unknown>; text?: string }): ReactNode {
  if (reply.value) return null;
  if (!reply.error) return <Waiting className={styles.waiting} text={text} aria-busy />;
  return (
    <Note tone="harm" role="alert" icon={<TriangleAlert />} action={<Retry onClick={reply.reload} />}>
      {reply.error}
    </Note>
  );
}
