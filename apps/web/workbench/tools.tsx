import { type ReactNode, useLayoutEffect, useRef, useState } from 'react';
import { Group, Panel, Separator, useGroupRef } from 'react-resizable-panels';
import { useWords } from '../words/use-words';
import { useAttemptContext } from '../attempt/context';
import { ToolBar } from './tool-bar';
import { ToolView } from './tool-view';
import styles from './tools.module.css';
import workbench from './workbench.module.css';
import type { ToolChoice } from './use-tool-choice';

/** The views' share of the height, in percent. */
const USUAL = 58;
const ENLARGED = 84;

/** The editor and the views, above the terminal that is given as children. */
export function Tools({ choice, children }: { choice: ToolChoice; children: ReactNode }): ReactNode {
  const words = useWords().tool;
  const ready = useAttemptContext().attempt.view.sandbox.state === 'ready';
  const shown = ready ? choice.shown : undefined;
  const group = useGroupRef();
  const [share, setShare] = useState(USUAL);
  const height = shown ? share : 0;
  const applied = useRef(0);
  const enlarged = share > (USUAL + ENLARGED) / 2;

  useLayoutEffect(() => {
    if (applied.current !== height) group.current?.setLayout({ views: height, shell: 100 - height });
    applied.current = height;
  }, [group, height]);

  return (
    <div className={styles.tools} data-view={shown}>
      {ready && (
        <ToolBar choice={choice} enlarged={enlarged} onResize={() => setShare(enlarged ? USUAL : ENLARGED)} />
      )}
      <Group
        orientation="vertical"
        groupRef={group}
        className={styles.stack}
        disabled={!shown}
        defaultLayout={{ views: 0, shell: 100 }}
        onLayoutChanged={({ views }, { isUserInteraction }) => {
          if (!isUserInteraction) return;
          applied.current = views ?? 0;
          if (views) setShare(views);
          else choice.show(undefined);
        }}
      >
        <Panel id="views" collapsible minSize="15%" defaultSize="0%">
          {choice.opened.map((tool) => (
            <ToolView key={tool} tool={tool} live={tool === shown} wanted={choice.wanted} />
          ))}
        </Panel>
        <Separator className={workbench.separator} aria-label={words.resize} disabled={!shown} />
        <Panel id="shell" minSize="15%">
          {children}
        </Panel>
      </Group>
    </div>
  );
}
