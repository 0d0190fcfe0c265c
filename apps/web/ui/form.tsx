import { type ComponentProps, type ReactNode, useId } from 'react';
import styles from './form.module.css';

/** What the field of that name holds. */
export type Typed = (name: string) => string;

/** `method` keeps a password out of the address, should it be sent before the scripts have loaded. */
export function Form({
  onSend,
  ...rest
}: ComponentProps<'form'> & { onSend: (typed: Typed) => void }): ReactNode {
  return (
    <form
      method="dialog"
      className={styles.form}
      {...rest}
      onSubmit={(event) => {
        event.preventDefault();
        const data = new FormData(event.currentTarget);
        onSend((name) => String(data.get(name) ?? ''));
      }}
    />
  );
}

export function Field({
  label,
  help,
  ...input
}: ComponentProps<'input'> & { label: string; help?: string }): ReactNode {
  const id = useId();
  return (
    <div className={styles.field}>
      <label htmlFor={id}>{label}</label>
      <input id={id} className={styles.input} aria-describedby={help && `${id}-help`} {...input} />
      {help && <small id={`${id}-help`}>{help}</small>}
    </div>
  );
}

export function Checkbox({ children, ...input }: ComponentProps<'input'>): ReactNode {
  return (
    <label className={styles.check}>
      <input type="checkbox" {...input} />
      {children}
    </label>
  );
}

export function Row({ children }: { children: ReactNode }): ReactNode {
  return <div className={styles.row}>{children}</div>;
}
