import { History, LoaderCircle, TriangleAlert } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { Trouble, TroubleKind } from '../../core/trouble';
import { ConfirmButton } from '../ui/confirm-button';
import { Dismiss } from '../ui/dismiss';
import { Note } from '../ui/note';
import { useWords } from '../words/use-words';
import styles from './trouble-note.module.css';
import { useAttemptContext } from '../attempt/context';

/** With these the work is still being saved, so the learner may put the note away. */
const MILD: TroubleKind[] = ['killed', 'was-full', 'output', 'busy'];

/** Names the limit that the sandbox ran into, and offers the way back. */
export function TroubleNote({ trouble }: { trouble: Trouble }): ReactNode {
  const { act, pending } = useAttemptContext().attempt;
  const going = pending.includes('go-back');
  const words = useWords().trouble;
  const [dismissed, setDismissed] = useState<number>();
  if (dismissed === trouble.episode) return null;
  const { headline, advice } = words.tellings[trouble.kind];
  const mild = MILD.includes(trouble.kind);
  const actions = (
    <div className={styles.actions}>
      <ConfirmButton size="small" disabled={going} ask={words} onConfirm={() => act('go-back')}>
        {going ? <LoaderCircle className="spin" /> : <History />}
        {words.goBack}
      </ConfirmButton>
      {mild && <Dismiss onClick={() => setDismissed(trouble.episode)} />}
    </div>
  );
  return (
    <Note
      tone={mild ? 'caution' : 'harm'}
      icon={<TriangleAlert />}
      role="alert"
      className={styles.note}
      action={actions}
    >
      <strong>{headline}</strong>
      {typeof advice === 'string' ? advice : advice({ path: trouble.path ?? '' })}
    </Note>
  );
}
