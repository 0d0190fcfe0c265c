import { PanelLeft } from 'lucide-react';
import { type KeyboardEvent, type ReactNode, useId, useState } from 'react';
import { PROJECT } from '../../core/sandbox-paths';
import { folderOf, isHcl } from '../../core/workbench/files';
import { Button, IconButton } from '../ui/button';
import { useWords } from '../words/use-words';
import type { FilePlace, ToolProps } from '../attempt/context';
import { Failure, SetAside } from './banners';
import { CodePane } from './code-pane';
import { Conflict } from './conflict';
import styles from './editor.module.css';
import { FileTree } from './file-tree';
import { NotText } from './not-text';
import { useDiagnostics } from './problems';
import { type Question, QuestionDialog } from './questions';
import { StatusBar } from './status-bar';
import { holdsWork, inConflict, isEditable, isUnsaved, type Tab } from './tab';
import { Tabs } from './tabs';
import { useActivity, useOpenFiles } from './use-open-files';

/** By its place on the keyboard when the layout has no Latin letters. */
const isKey = ({ key, code }: KeyboardEvent, letter: string): boolean =>
  /^[a-z]$/i.test(key) ? key.toUpperCase() === letter : code === `Key${letter}`;

/** `wanted` is a new object each time that a file is asked for. */
export default function Editor({ live, wanted }: ToolProps & { wanted?: FilePlace }): ReactNode {
  const { editor: words, site } = useWords();
  const wayOutId = useId();
  const [files, state] = useOpenFiles(live, wanted);
  const noteActivity = useActivity();
  const [treeShown, setTreeShown] = useState(() => window.innerWidth > 700);
  const [question, setQuestion] = useState<Question>();
  const { tabs, activeId, tree, reveal } = state;
  const active = tabs.find(({ id }) => id === activeId);
  const findings = useDiagnostics(live, active ? folderOf(active.path) : PROJECT);
  const edited = active && isEditable(active) ? active : undefined;
  const conflict = active && inConflict(active) ? active.found : undefined;
  const revealOf = ({ id }: Tab): typeof reveal => (reveal?.id === id ? reveal : undefined);

  function close(tab: Tab): void {
    if (holdsWork(tab)) setQuestion({ kind: 'close', path: tab.path, id: tab.id });
    else files.close(tab.id, {});
  }

  function onKeyDown(event: KeyboardEvent): void {
    noteActivity();
    if (!(event.ctrlKey || event.metaKey) || event.altKey || !isKey(event, 'S')) return;
    event.preventDefault();
    if (edited) void files.save(edited.id);
  }

  return (
    <div className={styles.editor} onKeyDown={onKeyDown} onInput={noteActivity} onPointerDown={noteActivity}>
      <div className={styles.side} hidden={!treeShown || conflict !== undefined}>
        <FileTree
          tree={tree}
          activePath={active?.path}
          onOpen={(path) => void files.open(path, {})}
          onAsk={setQuestion}
        />
      </div>
      <div className={styles.main}>
        <div className={styles.top}>
          <IconButton
            size="tiny"
            icon={PanelLeft}
            label={words.fileList}
            aria-expanded={treeShown && !conflict}
            disabled={conflict !== undefined}
            onClick={() => setTreeShown(!treeShown)}
          />
          <Tabs
            tabs={tabs}
            activeId={activeId}
            onChoose={({ path }) => void files.open(path, {})}
            onClose={close}
          />
          {edited && isHcl(edited.path) && (
            <Button
              look="quiet"
              size="small"
              title="terraform fmt"
              onClick={() => void files.format(edited.id)}
            >
              {words.format}
            </Button>
          )}
          {edited && (
            <Button
              look={isUnsaved(edited) ? 'primary' : 'quiet'}
              size="small"
              title="Ctrl+S, ⌘S"
              aria-keyshortcuts="Control+S Meta+S"
              onClick={() => void files.save(edited.id)}
            >
              {words.save}
            </Button>
          )}
        </div>
        <Failure outcome={state.outcome} files={files} />
        {active && <SetAside tab={active} files={files} />}
        <div className={styles.body}>
          {tabs.map(
            (tab) =>
              tab.draft && (
                <CodePane
                  key={tab.id}
                  path={tab.path}
                  text={tab.draft.text}
                  saved={tab.base?.text ?? ''}
                  diagnostics={findings.state === 'asking' ? undefined : findings.diagnostics}
                  shown={tab === edited}
                  reveal={revealOf(tab)}
                  describedBy={wayOutId}
                  onEdit={(text) => files.edit(tab.id, text)}
                />
              ),
          )}
          {active && conflict && (
            <Conflict key={`conflict-${active.id}`} tab={active} found={conflict} files={files} />
          )}
          {active && !conflict && !edited && <NotText tab={active} files={files} reveal={revealOf(active)} />}
          <span id={wayOutId} className={styles.wayOut}>
            {words.wayOut}
          </span>
          {!active && <p className={styles.notice}>{tree ? words.nothingOpen : site.loading}</p>}
        </div>
        <StatusBar state={state} active={active} findings={findings} />
      </div>
      {question && live && (
        <QuestionDialog question={question} files={files} onClose={() => setQuestion(undefined)} />
      )}
    </div>
  );
}
