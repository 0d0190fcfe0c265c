'use client';

import { type ReactNode, useCallback, useRef } from 'react';
import { Group, Panel, Separator } from 'react-resizable-panels';
import type { AttemptView } from '../../core/views';
import { call, type Body } from '../api/client';
import { RunContext } from '../markdown/code-block';
import { LessonTexts } from '../markdown/lesson-text';
import { WriteContext } from '../markdown/write-button';
import { useWords } from '../words/use-words';
import { Announcer } from './announcer';
import { AttemptContext } from '../attempt/context';
import { Guide } from './guide';
import { Header } from './header';
import { SandboxScreen } from './sandbox-screen';
import { rememberSplit } from './split';
import { type Run, TerminalPane } from './terminal-pane';
import { Tools } from './tools';
import { useToolChoice } from './use-tool-choice';
import { useAttempt } from '../attempt/use-attempt';
import { useDrafts } from './use-drafts';
import styles from './workbench.module.css';

export function Workbench({ initial, split }: { initial: AttemptView; split: number }): ReactNode {
  const { code: codeText, workbench: workbenchText } = useWords();
  const attempt = useAttempt(initial);
  const { view } = attempt;
  const runInTerminal = useRef<Run>(null);

  const run = useCallback(
    async (command: string): Promise<string | undefined> => {
      if (!runInTerminal.current) return codeText.notRun({ reason: codeText.notReady });
      const result = await runInTerminal.current(command);
      return result.typed ? undefined : codeText.notRun({ reason: result.reason });
    },
    [codeText],
  );
  const write = useCallback(
    (file: Body<'POST /attempts/:id/file'>) => call('POST /attempts/:id/file', { id: view.id }, file),
    [view.id],
  );

  const tools = useToolChoice();
  const [drafts, setDrafts] = useDrafts(view.id);

  return (
    <AttemptContext value={{ attempt, openFile: tools.openFile, drafts, setDrafts }}>
      <div className={styles.workbench} data-sandbox={view.sandbox.state}>
        <Header attempt={attempt} />
        <main className={styles.panes}>
          <Group
            defaultLayout={{ guide: split, sandbox: 100 - split }}
            onLayoutChanged={({ guide }, { isUserInteraction }) => {
              if (isUserInteraction && guide) rememberSplit(guide);
            }}
          >
            <Panel id="guide" minSize={340}>
              <RunContext value={run}>
                <WriteContext value={write}>
                  <LessonTexts language={view.lesson.language} pictures={view.lesson.pictures}>
                    <Guide attempt={attempt} />
                  </LessonTexts>
                </WriteContext>
              </RunContext>
            </Panel>
            <Separator className={styles.separator} aria-label={workbenchText.resize} />
            <Panel id="sandbox" minSize={320} className={styles.sandbox}>
              <Tools choice={tools}>
                {view.sandbox.state === 'ready' ? (
                  <TerminalPane key={view.sandbox.id} run={runInTerminal} />
                ) : (
                  <SandboxScreen attempt={attempt} sandbox={view.sandbox} />
                )}
              </Tools>
            </Panel>
          </Group>
        </main>
        <Announcer view={view} />
      </div>
    </AttemptContext>
  );
}
