'use client';

import { type ReactNode, type RefObject, useId, useRef } from 'react';
import { useWords } from '../words/use-words';
import { type Appearance, Button } from './button';
import styles from './confirm-button.module.css';

interface Asking {
  title: string;
  text: string;
  confirm: string;
  onConfirm: () => void;
}

export function ConfirmDialog({
  ref,
  title,
  text,
  confirm,
  onConfirm,
}: Asking & { ref: RefObject<HTMLDialogElement | null> }): ReactNode {
  const words = useWords().site;
  const id = useId();
  return (
    <dialog
      ref={ref}
      className={styles.dialog}
      aria-labelledby={`${id}-title`}
      aria-describedby={`${id}-text`}
    >
      <h2 id={`${id}-title`}>{title}</h2>
      <p id={`${id}-text`}>{text}</p>
      <footer>
        <Button onClick={() => ref.current?.close()}>{words.cancel}</Button>
        <Button
          look="primary"
          onClick={() => {
            ref.current?.close();
            onConfirm();
          }}
        >
          {confirm}
        </Button>
      </footer>
    </dialog>
  );
}

interface Props extends Asking, Appearance {
  children: ReactNode;
  disabled?: boolean;
}

export function ConfirmButton({ title, text, confirm, onConfirm, ...button }: Props): ReactNode {
  const dialog = useRef<HTMLDialogElement>(null);
  return (
    <>
      <Button {...button} aria-haspopup="dialog" onClick={() => dialog.current?.showModal()} />
      <ConfirmDialog ref={dialog} title={title} text={text} confirm={confirm} onConfirm={onConfirm} />
    </>
  );
}
