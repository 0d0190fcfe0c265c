'use client';

import { ArrowRight, LoaderCircle } from 'lucide-react';
import type { ReactNode } from 'react';
import { useClass } from '../site/in-class';
import { useWords } from '../words/use-words';
import { type Appearance, Button } from '../ui/button';
import { ConfirmButton } from '../ui/confirm-button';
import { Note } from '../ui/note';
import styles from './start-buttons.module.css';
import { useStart } from './use-start';

export function StartOverButton(props: Appearance & { disabled: boolean; onConfirm: () => void }): ReactNode {
  const words = useWords().startOver;
  return (
    <ConfirmButton {...props} ask={{ ...words, confirm: words.button }}>
      {words.button}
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
  const { lesson: words, class: classWords } = useWords();
  const { start, starting, error } = useStart(slug);
  const closed = useClass()?.state === 'closed';
  return (
    <div className={styles.buttons}>
      <Button
        look="primary"
        size="large"
        disabled={starting || (closed && !underWay)}
        onClick={() => start({ fresh: false })}
      >
        {underWay ? words.continue : words.start}
        {starting ? <LoaderCircle className="spin" /> : <ArrowRight />}
      </Button>
      {underWay && !closed ? (
        <StartOverButton disabled={starting} onConfirm={() => start({ fresh: true })} />
      ) : (
        <p className={styles.aside}>{closed ? classWords.closed : words.noSignUp}</p>
      )}
      {error && (
        <Note tone="harm" role="alert">
          {error}
        </Note>
      )}
    </div>
  );
}
