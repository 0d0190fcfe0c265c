import dynamic from 'next/dynamic';
import { type ReactNode, useEffect, useState } from 'react';
import type { WatchView } from '../../../core/classes/board';
import { watchSocket } from '../../api/watch-socket';
import { useWords } from '../../words/use-words';
import type { Words } from '../../words/words';
import frame from '../frame.module.css';
import { Files } from './files';
import styles from './watch.module.css';
import type { AttemptParams } from '../paths';

const Screen = dynamic(() => import('./screen'), { ssr: false });

function statusOf(view: WatchView | undefined, { instructor: words, terminal }: Words): string {
  if (!view) return terminal.connecting;
  if (view.expiresInMs === undefined) return words.noSandbox;
  return view.trouble
    ? words.watch.trouble
    : words.watch.status({ minutes: Math.ceil(view.expiresInMs / 60_000) });
}

export function Watch({ class: classId, attempt }: AttemptParams): ReactNode {
  const { instructor: words, terminalBar } = useWords();
  const [view, setView] = useState<WatchView>();
  useEffect(
    () =>
      watchSocket(
        'SOCKET /instructor/classes/:class/attempts/:attempt/watch',
        { class: classId, attempt },
        { onView: setView, onLost: () => setView(undefined) },
      ),
    [classId, attempt],
  );
  const [tab, setTab] = useState(0);
  const screens = view?.screens ?? [];
  const screen = screens[tab] ?? screens[0];
  return (
    <div className={styles.watch}>
      <div className={styles.terminal}>
        {screens.length > 1 && (
          <div className={frame.tabs}>
            {screens.map((one, index) => (
              <button key={index} aria-pressed={one === screen} onClick={() => setTab(index)}>
                {terminalBar.tab({ number: index + 1 })}
              </button>
            ))}
          </div>
        )}
        <div className={styles.pane} tabIndex={0} role="group" aria-label={words.watch.terminal}>
          {screen && <Screen {...screen} />}
        </div>
      </div>
      {view?.expiresInMs !== undefined && <Files class={classId} attempt={attempt} />}
      <p>{statusOf(view, useWords())}</p>
    </div>
  );
}
