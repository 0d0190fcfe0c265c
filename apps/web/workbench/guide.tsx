import { type ReactNode, useState } from 'react';
import { WaysOut } from '../solution/ways-out';
import { useWords } from '../words/use-words';
import { Completion } from './completion';
import styles from './guide.module.css';
import { StepList } from './step-list';
import { StepText, Successes } from './step-text';
import type { Attempt } from '../attempt/use-attempt';
import { FinishedPanel, VerdictPanel } from './verdict-panel';

/** Indexes of steps. The index after the last step is the recap. */
interface Place {
  current: number;
  shown: number;
  /** Someone who works ahead passes several steps at once, and sees each success line. */
  firstJustPassed: number;
}

function arriveAt(current: number, from = current - 1): Place {
  return { current, shown: current, firstJustPassed: Math.max(0, Math.min(from, current - 1)) };
}

export function Guide({ attempt }: { attempt: Attempt }): ReactNode {
  const words = useWords().workbench;
  const { steps, lesson } = attempt.view;
  const current = steps.filter(({ state }) => state === 'passed' || state === 'skipped').length;
  const [place, setPlace] = useState(arriveAt(current));
  if (place.current !== current) setPlace(arriveAt(current, place.current));
  // A live preview can take away the step that is being read.
  else if (place.shown >= steps.length && place.shown !== current) setPlace(arriveAt(current));

  const show = (shown: number): void => setPlace({ ...place, shown });
  const shownStep = steps[place.shown];
  const currentStep = steps[current];
  // Steps passed by working ahead go by too quickly to be read one at a time.
  const from = steps.slice(0, place.firstJustPassed).findLastIndex(({ passedAhead }) => !passedAhead) + 1;
  const successes = place.shown === current && attempt.view.verdict?.kind !== 'damaged' && (
    <Successes attempt={attempt} from={from} to={current} />
  );

  return (
    <section className={styles.guide} aria-label={words.instructions}>
      <div className={styles.top}>
        <StepList view={attempt.view} shown={place.shown} onShow={show} />
        {currentStep && <WaysOut attempt={attempt} step={currentStep} index={current} />}
      </div>
      {/* The key returns the scroll position to the top, and folds the asides. */}
      <div key={place.shown} className={styles.scroller} tabIndex={0}>
        <div className={styles.page}>
          {shownStep ? (
            <>
              {successes}
              <StepText
                attempt={attempt}
                step={shownStep}
                index={place.shown}
                current={current}
                onShow={show}
              />
            </>
          ) : (
            <Completion lesson={lesson}>{successes}</Completion>
          )}
        </div>
      </div>
      {currentStep ? (
        <VerdictPanel
          key={currentStep.id}
          attempt={attempt}
          step={currentStep}
          index={current}
          onReturn={() => show(current)}
        />
      ) : (
        <FinishedPanel view={attempt.view} />
      )}
    </section>
  );
}
