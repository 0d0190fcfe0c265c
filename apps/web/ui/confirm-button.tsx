'use client';

import { type ReactNode, useId, useRef } from 'react';
import { strings } from '../strings';
import { type Appearance, Button } from './button';
import styles from './confirm-button.module.css';

interface Props extends Appearance {
  children: ReactNode;
  disabled?: boolean;
  title: string;
  text: string;
  confirm: string;
  onConfirm: () => void;
}

export function ConfirmButton({ title, text, confirm, onConfirm, ...button }: Props): ReactNode {
  const dialog = useRef<HTMLDialogElement>(null);
  const id = useId();
  return (
    <>
      <Button {...button} aria-haspopup="dialog" onClick={() => dialog.current?.showModal()} />
      <dialog
        ref={dialog}
        className={styles.dialog}
        aria-labelledby={`${id}-title`}
        aria-describedby={`${id}-text`}
      >
        <h2 id={`${id}-title`}>{title}</h2>
        <p id={`${id}-text`}>{text}</p>
        <footer>
          <Button onClick={() => dialog.current?.close()}>{strings.site.cancel}</Button>
          <Button
            look="primary"
            onClick={() => {
              dialog.current?.close();
              onConfirm();
            }}
          >
            {confirm}
          </Button>
        </footer>
      </dialog>
    </>
  );
}
