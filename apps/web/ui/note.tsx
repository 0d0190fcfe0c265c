import clsx from 'clsx';
import type { ReactNode } from 'react';
import styles from './note.module.css';

interface Props {
  tone: 'neutral' | 'good' | 'caution' | 'harm';
  icon: ReactNode;
  children: ReactNode;
  action?: ReactNode;
  role?: 'status' | 'alert';
  className?: string;
}

export function Note({ tone, icon, children, action, role, className }: Props): ReactNode {
  return (
    <div className={clsx(styles.note, className)} data-tone={tone} role={role}>
      <span className={styles.icon}>{icon}</span>
      <div className={styles.text}>{children}</div>
      {action && <div className={styles.action}>{action}</div>}
    </div>
  );
}
