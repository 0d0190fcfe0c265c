import type { ComponentProps, ReactNode } from 'react';
import { ButtonLink } from '../ui/button';
import { useWords } from '../words/use-words';
import { useClass } from './in-class';
import { classPath } from './paths';

/** A link to the other lessons: the class's, if there is one, or else the catalog, under `label`. */
export function WayOn({
  label,
  children,
  ...button
}: Omit<ComponentProps<typeof ButtonLink>, 'href'> & { label: string }): ReactNode {
  const words = useWords().class;
  const within = useClass();
  return (
    <ButtonLink {...button} href={within ? classPath(within.id) : '/'}>
      {within ? words.back : label}
      {children}
    </ButtonLink>
  );
}
