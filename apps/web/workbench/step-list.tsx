import { Check, Flower, SkipForward } from 'lucide-react';
import { type ReactNode, useEffect, useRef } from 'react';
import type { AttemptView } from '../../core/views';
import { useWords } from '../words/use-words';
import styles from './step-list.module.css';

interface Props {
  view: AttemptView;
  shown: number;
  onShow: (index: number) => void;
}

export function StepList({ view: { lesson, steps, finished }, shown, onShow }: Props): ReactNode {
  const words = useWords().step;
  const states = { ...words.states, skipped: useWords().journey.skippedState };
  const list = useRef<HTMLOListElement>(null);
  useEffect(() => {
    list.current?.children[shown]?.scrollIntoView({ block: 'nearest', inline: 'nearest' });
  }, [shown]);

  return (
    <nav aria-label={words.list}>
      <ol ref={list} className={styles.list}>
        {steps.map(({ id, title, state }, index) => (
          <li key={id} data-step={id} data-state={state}>
            <button type="button" title={title} aria-current={index === shown} onClick={() => onShow(index)}>
              <span className={styles.mark}>
                {state === 'passed' ? (
                  <Check strokeWidth={3} />
                ) : state === 'skipped' ? (
                  <SkipForward />
                ) : (
                  index + 1
                )}
              </span>
              <span className={styles.title} lang={lesson.language}>
                {title}
              </span>
              <span className="visually-hidden">, {states[state]}</span>
            </button>
          </li>
        ))}
        {finished && (
          <li>
            <button type="button" aria-current={shown === steps.length} onClick={() => onShow(steps.length)}>
              <span className={styles.mark}>
                <Flower />
              </span>
              <span className={styles.title}>{words.recap}</span>
            </button>
          </li>
        )}
      </ol>
    </nav>
  );
}
