'use client';

import { ArrowRight, CircleAlert, LoaderCircle } from 'lucide-react';
import type { ReactNode } from 'react';
import { strings } from '../strings';
import { type Appearance, Button } from '../ui/button';
import { ConfirmButton } from '../ui/confirm-button';
import { Note } from '../ui/note';
import styles from './start-buttons.module.css';
import { useStart } from './use-start';

export function StartOverButton(props: Appearance & { disabled: boolean; onConfirm: () => void }): ReactNode {
  const { button, title, text } = strings.startOver;
  return (
    <ConfirmButton {...props} title={title} text={text} confirm={button}>
      {button}
    </ConfirmButton>
  );
}

export function StartOver({ slug, ...appearance }: Appearance & { slug: string }): ReactNode {
  const { start, starting, error } = useStart(slug);
  return (
    <>
      {error && (
        <span role="alert" className={styles.failure}>
          {error}
        </span>
      )}
      <StartOverButton {...appearance} disabled={starting} onConfirm={() => start({ fresh: true })} />
    </>
  );
}

export function StartButtons({ slug, underWay }: { slug: string; underWay: boolean }): ReactNode {
  const { start, starting, error } = useStart(slug);
  return (
    <div className={styles.buttons}>
      <Button look="primary" size="large" disabled={starting} onClick={() => start({ fresh: false })}>
        {underWay ? strings.lesson.continue : strings.lesson.start}
        {starting ? <LoaderCircle className="spin" /> : <ArrowRight />}
      </Button>
      {underWay ? (
        <StartOverButton disabled={starting} onConfirm={() => start({ fresh: true })} />
      ) : (
        <p className={styles.aside}>{strings.lesson.noSignUp}</p>
      )}
      {error && (
        <Note tone="harm" icon={<CircleAlert />} role="alert">
          {error}
        </Note>
      )}
    </div>
  );
}
