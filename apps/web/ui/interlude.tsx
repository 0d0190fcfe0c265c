import type { ReactNode } from 'react';
import styles from './interlude.module.css';
import { Sprig } from './sprig';

interface Props {
  heading: 'h1' | 'h2';
  title: string;
  text: string;
  picture?: ReactNode;
  detail?: ReactNode;
  /** The ways on. */
  children?: ReactNode;
}

/** Fills the place of something that is not there, and says why. */
export function Interlude({ heading: Heading, title, text, picture, detail, children }: Props): ReactNode {
  return (
    <div className={styles.interlude}>
      <div className={styles.picture}>{picture ?? <Sprig name="seedling" steps={2} passed={0} />}</div>
      <Heading>{title}</Heading>
      <p className={styles.text}>{text}</p>
      {detail}
      <div className={styles.ways}>{children}</div>
    </div>
  );
}
