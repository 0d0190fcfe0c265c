import { isolateHistory } from '@codemirror/commands';
import { Annotation, Compartment, EditorState } from '@codemirror/state';
import { EditorView } from '@codemirror/view';
import { type ReactNode, useEffect, useEffectEvent, useLayoutEffect, useRef } from 'react';
import type { Diagnostic } from '../../core/workbench/diagnostics';
import { shortPath } from '../../core/workbench/files';
import { useWords } from '../words/use-words';
import styles from './editor.module.css';
import { changesBetween, editing, languageOf } from './extensions';
import { goToLine, marks, showDiagnostics } from './marks';
import { draftOf } from './text-layout';

const settings = new Compartment();
const notTyped = Annotation.define<true>();

interface Props {
  path: string;
  text: string;
  /** The exact text that the diagnostics are about. */
  saved: string;
  /** Absent while new ones are awaited. The marks then move with the text that they are on. */
  diagnostics?: Diagnostic[];
  shown: boolean;
  reveal?: { line?: number };
  /** The id of the words that tell the way out. */
  describedBy: string;
  onEdit: (text: string) => void;
}

/** One for each tab, kept while hidden, so that each has its own history and cursor. */
export function CodePane({
  path,
  text,
  saved,
  diagnostics,
  shown,
  reveal,
  describedBy,
  onEdit,
}: Props): ReactNode {
  const label = useWords().editor.codeOf({ name: shortPath(path) });
  const phrases = useWords().codeMirror;
  const host = useRef<HTMLDivElement>(null);
  const editor = useRef<EditorView>(null);
  const edited = useEffectEvent(onEdit);
  const firstText = useEffectEvent(() => text);

  useLayoutEffect(() => {
    const listener = EditorView.updateListener.of(({ docChanged, transactions, state }) => {
      if (docChanged && !transactions.some((change) => change.annotation(notTyped)))
        edited(state.doc.toString());
    });
    const view = new EditorView({
      parent: host.current ?? undefined,
      doc: firstText(),
      extensions: [marks, editing, settings.of([]), listener],
    });
    editor.current = view;
    return () => view.destroy();
  }, []);

  useLayoutEffect(() => {
    editor.current?.dispatch({
      effects: settings.reconfigure([
        languageOf(path),
        EditorState.phrases.of(phrases),
        EditorView.contentAttributes.of({ 'aria-label': label, 'aria-describedby': describedBy }),
      ]),
    });
  }, [path, label, phrases, describedBy]);

  // A format or an edit from the shell is one step of the history, so it can be undone.
  useLayoutEffect(() => {
    const present = editor.current?.state.doc.toString() ?? text;
    if (present === text) return;
    editor.current?.dispatch({
      changes: changesBetween(present, text),
      annotations: [notTyped.of(true), isolateHistory.of('full')],
    });
  }, [text]);

  useEffect(() => {
    if (!diagnostics) return;
    const own = diagnostics.filter(({ range }) => range?.path === path);
    editor.current?.dispatch(...showDiagnostics(editor.current.state, draftOf(saved).text, own));
  }, [diagnostics, saved, path]);

  useEffect(() => {
    const view = editor.current;
    if (!reveal || !view) return;
    view.focus();
    if (reveal.line) view.dispatch(goToLine(view.state, reveal.line));
  }, [reveal]);

  return <div ref={host} className={styles.code} hidden={!shown} />;
}
