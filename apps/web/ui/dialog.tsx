import clsx from 'clsx';
import { type ComponentProps, type ReactNode, useEffect, useId, useImperativeHandle, useRef } from 'react';
import { Button } from './button';
import styles from './dialog.module.css';

interface Props extends ComponentProps<'dialog'> {
  title: string;
  /** Stands beside the title. */
  corner?: ReactNode;
  /** A screen reader says it after the title. */
  description?: ReactNode;
  onClose: () => void;
}

/** Open for as long as it is in the page. Close it by its ref or a `CloseButton`, which give the focus back. */
export function Dialog({ ref, title, corner, description, onClose, children, ...rest }: Props): ReactNode {
  const dialog = useRef<HTMLDialogElement>(null);
  const id = useId();
  useImperativeHandle(ref, () => dialog.current as HTMLDialogElement);
  useEffect(() => dialog.current?.showModal(), []);
  return (
    <dialog
      {...rest}
      ref={dialog}
      className={clsx(styles.dialog, rest.className)}
      aria-labelledby={`${id}-title`}
      aria-describedby={description ? `${id}-description` : undefined}
      // React also brings here the closing of a confirmation inside.
      onClose={({ currentTarget }) => currentTarget.open || onClose()}
    >
      <div className={styles.title}>
        <h2 id={`${id}-title`} dir="auto">
          {title}
        </h2>
        {corner}
      </div>
      {description && <div id={`${id}-description`}>{description}</div>}
      {children}
    </dialog>
  );
}

/** Closes the dialog that it is in, and then does any `onClick`. */
export function CloseButton({ onClick, ...button }: ComponentProps<typeof Button>): ReactNode {
  return (
    <Button
      {...button}
      onClick={(event) => {
        event.currentTarget.closest('dialog')?.close();
        onClick?.(event);
      }}
    />
  );
}
