import { Lightbulb } from 'lucide-react';
import { type ReactNode, useEffect, useRef } from 'react';
import type { StepView } from '../../core/views';
import { Markdown } from '../markdown/markdown';
import { useWords } from '../words/use-words';
import { Note } from '../ui/note';
import styles from './hints.module.css';

export function Hints({ hints }: Pick<StepView, 'hints'>): ReactNode {
  const words = useWords().step;
  const list = useRef<HTMLDivElement>(null);
  const seen = useRef(hints.length);

  // The button is in the goals panel, and the new hint may be far below what is being read.
  useEffect(() => {
    if (hints.length > seen.current) list.current?.lastElementChild?.scrollIntoView({ block: 'nearest' });
    // The last hint takes the button away, and the keyboard's place with it.
    if (hints.length > seen.current && document.activeElement === document.body)
      list.current?.focus({ preventScroll: true });
    seen.current = hints.length;
  }, [hints.length]);

  return (
    <div ref={list} className={styles.hints} aria-live="polite" tabIndex={-1}>
      {hints.map(({ id, text }, index) => (
        <Note key={id} tone="caution" icon={<Lightbulb />}>
          <strong>{words.hint({ number: index + 1 })}</strong>
          <Markdown text={text} />
        </Note>
      ))}
    </div>
  );
}
