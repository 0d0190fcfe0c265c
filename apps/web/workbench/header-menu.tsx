import { Download, FolderDown, History, KeyRound } from 'lucide-react';
import { type ReactNode, useId } from 'react';
import { address } from '../api/client';
import { IconButton } from '../ui/button';
import { useWords } from '../words/use-words';
import styles from './header-menu.module.css';

export function HeaderMenu({ attemptId, debrief }: { attemptId: string; debrief: boolean }): ReactNode {
  const { headerMenu: words, debrief: debriefWords } = useWords();
  const id = useId();
  return (
    <>
      <IconButton icon={FolderDown} label={words.menu} popoverTarget={id} />
      <nav id={id} popover="auto" className={styles.menu} aria-label={words.menu}>
        <a href={address('GET /attempts/:id/download', { id: attemptId })} download>
          <Download />
          {words.download}
        </a>
        {debrief && (
          <a href={`/attempts/${attemptId}/debrief`}>
            <History />
            {debriefWords.debrief}
          </a>
        )}
        <a href="/your-data">
          <KeyRound />
          {words.data}
        </a>
      </nav>
    </>
  );
}
