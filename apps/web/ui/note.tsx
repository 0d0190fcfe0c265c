import clsx from 'clsx';
import { CircleAlert, CircleCheck, Info, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import styles from './note.module.css';

const ICONS = { neutral: <Info />, good: <CircleCheck />, caution: <TriangleAlert />, harm: <CircleAlert /> };

interface Props {
  tone: keyof typeof ICONS;
  icon?: ReactNode;
  children: ReactNode;
  action?: ReactNode;
  role?: 'status' | 'alert';
  className?: string;
}

export function Note({ tone, icon = ICONS[tone], children, action, role, className }: Props): ReactNode {
  return (
    <div className={clsx(styles.note, className)} data-tone={tone} role={role}>
      <span className={styles.icon}>{icon}</span>
      <div className={styles.text}>{children}</div>
      {action && <div className={styles.action}>{action}</div>}
    </div>
  );
}
