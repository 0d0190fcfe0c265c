import { X } from 'lucide-react';
import type { ComponentProps, CSSProperties, ReactNode } from 'react';
import { CloseButton, Dialog } from '../../ui/dialog';
import { useWords } from '../../words/use-words';
import styles from './board.module.css';

/** A dialog over the board, `rem` wide. */
export function Sheet({ rem, ...dialog }: ComponentProps<typeof Dialog> & { rem: number }): ReactNode {
  const words = useWords().site;
  const close = (
    <CloseButton look="quiet" aria-label={words.close}>
      <X />
    </CloseButton>
  );
  const width = { '--width': `${rem}rem` } as CSSProperties;
  return <Dialog {...dialog} className={styles.sheet} style={width} corner={close} />;
}
