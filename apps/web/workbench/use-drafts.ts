import { useEffect, useState } from 'react';
import { keptWork, leaveKeptWork } from '../editor/kept-work';
import { unsavedTexts } from '../editor/tab';
import type { AttemptScope } from '../attempt/context';

/** Until the editor is loaded, the graph and the editor's button go by the unsaved text that the browser kept. */
export function useDrafts(attemptId: string): [AttemptScope['drafts'], AttemptScope['setDrafts']] {
  const [drafts, setDrafts] = useState<AttemptScope['drafts']>({});
  useEffect(() => {
    const kept = keptWork(attemptId);
    void kept.ready.then(() => kept.all.length > 0 && setDrafts(unsavedTexts(kept.all)));
    return () => leaveKeptWork(attemptId);
  }, [attemptId]);
  return [drafts, setDrafts];
}
