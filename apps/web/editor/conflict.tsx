import { MergeView } from '@codemirror/merge';
import { EditorState, type Extension } from '@codemirror/state';
import { EditorView } from '@codemirror/view';
import { type ReactNode, useEffect, useRef } from 'react';
import { nameOf } from '../../core/workbench/files';
import { Button } from '../ui/button';
import { useWords } from '../words/use-words';
import styles from './editor.module.css';
import { noticeOf } from './notice';
import { languageOf, reading } from './extensions';
import type { OpenFiles } from './open-files';
import { type Found, isGone, type Tab, withTheirs } from './tab';
import { draftOf } from './text-layout';

export function Conflict({ tab, found, files }: { tab: Tab; found: Found; files: OpenFiles }): ReactNode {
  const { editor: words, editorNotice: notices, codeMirror: phrases } = useWords();
  const host = useRef<HTMLDivElement>(null);
  const question = useRef<HTMLParagraphElement>(null);
  const { id, path } = tab;
  const mine = tab.draft?.text ?? '';
  const theirs = found.kind === 'text' ? draftOf(found.text).text : '';
  const gone = isGone(tab);
  // What is not text could not be set aside, so it is never overwritten.
  const canOverrule = gone || found.kind === 'text';

  useEffect(() => {
    const side = (label: string): Extension => [
      reading,
      languageOf(path),
      EditorView.lineWrapping,
      EditorState.readOnly.of(true),
      EditorState.phrases.of(phrases),
      EditorView.contentAttributes.of({ 'aria-label': label }),
    ];
    const view = new MergeView({
      parent: host.current ?? undefined,
      a: { doc: mine, extensions: side(words.mine) },
      b: { doc: theirs, extensions: side(words.theirs) },
      collapseUnchanged: { margin: 2 },
    });
    return () => view.destroy();
  }, [path, mine, theirs, words, phrases]);

  // The text that had the focus has just been hidden. Not a button: the learner may still be typing.
  useEffect(() => {
    const focused = document.activeElement;
    if (focused === document.body || focused?.closest('.cm-editor')) question.current?.focus();
  }, []);

  return (
    <div className={styles.conflict} data-conflict>
      <p ref={question} role="alert" tabIndex={-1}>
        <strong>{(gone ? words.deletedMeanwhile : words.changedMeanwhile)({ name: nameOf(path) })}</strong>{' '}
        {canOverrule ? words.choose : noticeOf(notices, found)}
      </p>
      <div className={styles.sides}>
        <div>
          {words.mine}
          <Button size="small" disabled={!canOverrule} onClick={() => void files.overrule(id, found)}>
            {words.keepMine}
          </Button>
        </div>
        <div>
          {words.theirs}
          <Button
            size="small"
            onClick={() => {
              files.update(id, withTheirs);
              files.focus(id);
            }}
          >
            {gone ? words.leaveDeleted : words.takeTheirs}
          </Button>
        </div>
      </div>
      <div ref={host} className={styles.merge} />
    </div>
  );
}
