import { LoaderCircle, RefreshCw } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { TrailCommand } from '../../core/workbench/trail';
import type { ToolProps } from '../attempt/context';
import { IconButton } from '../ui/button';
import { Note } from '../ui/note';
import { Retry } from '../ui/retry';
import { useWords } from '../words/use-words';
import { CommandRow, countOf } from './command-row';
import styles from './trail.module.css';
import { useTrail } from './use-trail';

function Status({ commands }: { commands: TrailCommand[] }): ReactNode {
  const words = useWords().trail;
  const [latest] = commands;
  if (!latest) return words.empty;
  const count = countOf(latest, 'refused');
  return `${words.status({ count: commands.length })} ${count ? words.latestRefused({ count }) : ''}`;
}

export default function Trail({ live }: ToolProps): ReactNode {
  const words = useWords().trail;
  const { trail, failure, refresh } = useTrail(live);
  const [onlyRefused, setOnlyRefused] = useState(false);
  const commands = trail?.commands ?? [];
  const shown = commands.filter((command) => !onlyRefused || countOf(command, 'refused') > 0);
  return (
    <div className={styles.trail}>
      <div className={styles.head}>
        <p role="status">
          {trail && <Status commands={commands} />}
          {!trail && !failure && (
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
      {trail?.cut && <p className={styles.aside}>{words.cut}</p>}
      {shown.length > 0 && <p className={styles.aside}>{words.model}</p>}
    </div>
  );
}
