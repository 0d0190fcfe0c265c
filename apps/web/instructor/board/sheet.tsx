import clsx from 'clsx';
import { X } from 'lucide-react';
import { type CSSProperties, type ReactNode, useEffect, useId, useRef } from 'react';
import { Button } from '../../ui/button';
import dialogStyles from '../../ui/confirm-button.module.css';
import { useWords } from '../../words/use-words';
import styles from './sheet.module.css';

interface Props {
  title: string;
  rem: number;
  onClose: () => void;
  children: ReactNode;
}

/** A dialog that is open for as long as it is in the page. */
export function Sheet({ title, rem, onClose, children }: Props): ReactNode {
  const words = useWords().instructor;
  const dialog = useRef<HTMLDialogElement>(null);
  const id = useId();
  useEffect(() => dialog.current?.showModal(), []);
  return (
    <dialog
      ref={dialog}
      className={clsx(dialogStyles.dialog, styles.sheet)}
      style={{ '--width': `${rem}rem` } as CSSProperties}
      aria-labelledby={id}
      // React also brings here the closing of a confirmation inside.
      onClose={({ currentTarget }) => currentTarget.open || onClose()}
    >
      <header>
        <h2 id={id} dir="auto">
          {title}
        </h2>
        <Button look="quiet" aria-label={words.close} onClick={() => dialog.current?.close()}>
          <X />
        </Button>
      </header>
      {children}
    </dialog>
  );
}
