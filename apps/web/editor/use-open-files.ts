import { throttle } from 'es-toolkit';
import { use, useEffect, useMemo, useRef, useSyncExternalStore } from 'react';
import { call } from '../api/client';
import { type FilePlace, useAttemptContext } from '../attempt/context';
import { keptWork } from './kept-work';
import { type EditorState, OpenFiles } from './open-files';
import { sandboxFiles } from './sandbox-files';
import { isUnsaved, unsavedTexts } from './tab';

const ACTIVITY_MS = 10_000;

/** Ties the open files to the attempt, the scope and the window. */
export function useOpenFiles(live: boolean, wanted: FilePlace | undefined): [OpenFiles, EditorState] {
  const { attempt, setDrafts } = useAttemptContext();
  const { id, workRevision } = attempt.view;
  const kept = keptWork(id);
  use(kept.ready);
  const files = useMemo(() => new OpenFiles(sandboxFiles(id), kept.all, kept.keep), [id, kept]);
  const state = useSyncExternalStore(files.subscribe, files.snapshot, files.snapshot);

  const served = useRef<FilePlace>(undefined);
  useEffect(() => {
    if (!live || !wanted || served.current === wanted) return;
    served.current = wanted;
    void files.open(wanted.path, { line: wanted.line });
  }, [files, live, wanted]);

  useEffect(() => {
    if (live) void files.refresh();
  }, [files, live, workRevision]);

  // As a string, so that reading a file again does not make the graph draw again.
  const drafts = JSON.stringify(unsavedTexts(state.tabs));
  useEffect(() => setDrafts(JSON.parse(drafts) as Record<string, string>), [drafts, setDrafts]);

  const unsaved = state.tabs.some(isUnsaved);
  useEffect(() => {
    if (!unsaved) return;
    const askFirst = (event: Event): void => event.preventDefault();
    window.addEventListener('beforeunload', askFirst);
    return () => window.removeEventListener('beforeunload', askFirst);
  }, [unsaved]);

  return [files, state];
}

/** Tells the server that the learner is here. The workbench already reports a lost connection. */
export function useActivity(): () => void {
  const { id } = useAttemptContext().attempt.view;
  return useMemo(
    () => throttle(() => void call('POST /attempts/:id/extend', { id }).catch(() => undefined), ACTIVITY_MS),
    [id],
  );
}
