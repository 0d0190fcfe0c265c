import { GitCompareArrows, Info } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';
import type { AttemptView } from '../../core/views';
import type { SolutionChanges } from '../../core/workbench/solution';
import { call } from '../api/client';
import { Button } from '../ui/button';
import { Note } from '../ui/note';
import { Waiting } from '../ui/waiting';
import { useWords } from '../words/use-words';
import { FileDiff } from './file-diff';
import styles from './solution.module.css';

function Summary({ base, files, state, cloud }: SolutionChanges): ReactNode {
  const words = useWords().solution;
  return (
    <>
      {base === 'present' ? (
        <p>{words.base.present}</p>
      ) : (
        <Note tone="caution" icon={<Info />}>
          {words.base[base]}
        </Note>
      )}
      {(state || cloud) && <p>{words.beyondFiles[state && cloud ? 'both' : state ? 'state' : 'cloud']}</p>}
      <p>{files.length > 0 ? words.files : words.noFiles}</p>
    </>
  );
}

interface Props {
  view: AttemptView;
  stepId: string;
  /** A comparison takes a sandbox of its own, so none is made unless the learner has just asked. */
  atOnce: boolean;
  /** Shown only beside the changes, so that nothing is overwritten unseen. */
  apply: ReactNode;
  /** Further buttons. */
  children: ReactNode;
}

export function SolutionChangesView({ view, stepId, atOnce, apply, children }: Props): ReactNode {
  const words = useWords().solution;
  const [found, setFound] = useState<{ work: string; changes?: SolutionChanges; error?: string }>();
  const sandboxId = view.sandbox.state === 'ready' ? view.sandbox.id : undefined;
  const work = `${sandboxId} ${view.workRevision}`;
  /** The work that is being compared. */
  const [asked, setAsked] = useState(atOnce && sandboxId ? work : undefined);
  const comparing = asked !== undefined;

  useEffect(() => {
    if (asked === undefined) return;
    call('POST /attempts/:id/solution/changes', { id: view.id }, { step: stepId })
      .then((changes) => setFound({ work: asked, changes }))
      .catch(({ message }: Error) => setFound({ work: asked, error: message }))
      .finally(() => setAsked(undefined));
  }, [asked, view.id, stepId]);

  const { changes, error } = (!comparing && found) || {};
  return (
    <>
      <div role="status" className={styles.summary}>
        {comparing && <Waiting className={styles.waiting} text={words.comparing} />}
        {changes && <Summary {...changes} />}
        {error && <Note tone="harm">{error}</Note>}
      </div>
      {changes && <FileDiff changes={changes.files} more={changes.more} />}
      {changes && found?.work !== work && <p className={styles.stale}>{words.stale}</p>}
      <div className={styles.buttons}>
        <Button
          size="small"
          disabled={!sandboxId}
          aria-disabled={comparing}
          onClick={() => setAsked(asked ?? work)}
        >
          <GitCompareArrows />
          {found?.changes ? words.compareAgain : words.compare}
        </Button>
        {changes && apply}
        {children}
      </div>
    </>
  );
}
