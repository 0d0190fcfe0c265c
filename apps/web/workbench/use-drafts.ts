import { useEffect, useState } from 'react';
import { keptWork, leaveKeptWork } from '../editor/kept-work';
import { unsavedTexts } from '../editor/tab';
import type { Desk } from './desk';

/** Until the editor is loaded, the graph and the editor's button go by the unsaved text that the browser kept. */
export function useDrafts(attemptId: string): [Desk['drafts'], Desk['setDrafts']] {
  const [drafts, setDrafts] = useState<Desk['drafts']>({});
  useEffect(() => {
    const kept = keptWork(attemptId);
    void kept.ready.then(() => kept.all.length > 0 && setDrafts(unsavedTexts(kept.all)));
    return () => leaveKeptWork(attemptId);
  }, [attemptId]);
  return [drafts, setDrafts];
}
