import { ChevronDown, ChevronUp, LoaderCircle } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { nameOf } from '../../core/workbench/files';
import { useWords } from '../words/use-words';
import styles from './editor.module.css';
import type { EditorState } from './open-files';
import { type Findings, Problems } from './problems';
import { inConflict, isEditable, isUnsaved, type Tab } from './tab';

interface Props {
  state: EditorState;
  active?: Tab;
  findings: Findings;
}

export function StatusBar({ state: { tabs, working, outcome }, active, findings }: Props): ReactNode {
  const words = useWords().editor;
  const [listed, setListed] = useState(true);
  const { diagnostics, state } = findings;
  const unsaved = tabs.filter(isUnsaved).map(({ path }) => nameOf(path));

  function status(): string {
    if (working) return words.working[working];
    if (outcome?.kind === 'tidy' || outcome?.kind === 'overtaken') return words[outcome.kind];
    if (unsaved.length > 0) return words.unsaved({ names: unsaved.join(', ') });
    return active && isEditable(active) ? words.saved : '';
  }

  const spinner = state === 'asking' && <LoaderCircle className="spin" />;
  const form = [active?.draft?.crlf && 'CRLF', active?.draft?.bom && 'BOM'].filter(Boolean).join(' ');
  return (
    <>
      {listed && diagnostics.length > 0 && !(active && inConflict(active)) && (
        <Problems diagnostics={diagnostics} />
      )}
      <div className={styles.status} data-unsaved={unsaved.length > 0}>
        <span role="status">{status()}</span>
        {form && <span>{form}</span>}
        {diagnostics.length > 0 ? (
          <button type="button" aria-expanded={listed} onClick={() => setListed(!listed)}>
            {spinner}
            {words.problemCount({ count: diagnostics.length })}
            {listed ? <ChevronDown /> : <ChevronUp />}
          </button>
        ) : (
          <span className={styles.verdict}>
            {spinner}
            {words.findings[state]}
          </span>
        )}
      </div>
    </>
  );
}
