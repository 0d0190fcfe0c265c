import { LoaderCircle, RefreshCw } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { CallingCommand } from '../../core/workbench/calls';
import type { ToolProps } from '../attempt/context';
import { IconButton } from '../ui/button';
import { Note } from '../ui/note';
import { Retry } from '../ui/retry';
import { useWords } from '../words/use-words';
import { CommandRow, countOf } from './command-row';
import styles from './calls.module.css';
import { useCalls } from './use-calls';

function Status({ commands }: { commands: CallingCommand[] }): ReactNode {
  const words = useWords().calls;
  const [latest] = commands;
  if (!latest) return words.empty;
  const count = countOf(latest, 'refused');
  return `${words.status({ count: commands.length })} ${count ? words.latestRefused({ count }) : ''}`;
}

export default function Calls({ live }: ToolProps): ReactNode {
  const words = useWords().calls;
  const { view, failure, refresh } = useCalls(live);
  const [onlyRefused, setOnlyRefused] = useState(false);
  const commands = view?.commands ?? [];
  const shown = commands.filter((command) => !onlyRefused || countOf(command, 'refused') > 0);
  return (
    <div className={styles.calls}>
      <div className={styles.head}>
        <p role="status">
          {view && <Status commands={commands} />}
          {!view && !failure && (
            <>
              <LoaderCircle className="spin" />
              {words.loading}
            </>
          )}
        </p>
        {commands.length > 0 && (
          <label>
            <input type="checkbox" checked={onlyRefused} onChange={() => setOnlyRefused(!onlyRefused)} />
            {words.onlyRefused}
          </label>
        )}
        <IconButton icon={RefreshCw} label={words.refresh} onClick={refresh} />
      </div>
      {failure && (
        <Note tone="harm" role="alert" className={styles.note} action={<Retry onClick={refresh} />}>
          {failure}
        </Note>
      )}
      <ul>
        {shown.map((command, at) => (
          <CommandRow key={command.id} command={command} onlyRefused={onlyRefused} prominent={at === 0} />
        ))}
      </ul>
      {commands.length > 0 && shown.length === 0 && <p className={styles.aside}>{words.noneRefused}</p>}
      {view?.cut && <p className={styles.aside}>{words.cut}</p>}
      {shown.length > 0 && <p className={styles.aside}>{words.model}</p>}
    </div>
  );
}
