import clsx from 'clsx';
import type { LucideIcon } from 'lucide-react';
import type { ComponentProps, ReactNode } from 'react';
import styles from './button.module.css';
import { Link } from './link';

export interface Appearance {
  look?: 'primary' | 'plain' | 'quiet' | 'danger';
  size?: 'tiny' | 'small' | 'medium' | 'large';
}

function classOf({ look = 'plain', size = 'medium' }: Appearance, className?: string): string {
  return clsx(styles.button, styles[look], styles[size], className);
}

export function Button({ look, size, className, ...rest }: Appearance & ComponentProps<'button'>): ReactNode {
  return <button type="button" className={classOf({ look, size }, className)} {...rest} />;
}

type IconButtonProps = { icon: LucideIcon; label: string } & ComponentProps<typeof Button>;

export function IconButton({ icon: Icon, label, ...rest }: IconButtonProps): ReactNode {
  return (
    <Button look="quiet" size="small" aria-label={label} title={label} {...rest}>
      <Icon />
    </Button>
  );
}

export function ButtonLink({
  look,
  size,
  className,
  ...rest
}: Appearance & ComponentProps<typeof Link>): ReactNode {
  return <Link className={classOf({ look, size }, className)} {...rest} />;
}
