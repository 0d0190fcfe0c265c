import {
  ArrowRight,
  ChevronDown,
  CircleCheck,
  Hourglass,
  Info,
  KeyRound,
  Lightbulb,
  LoaderCircle,
  TriangleAlert,
  Wrench,
} from 'lucide-react';
import { type ReactNode, useEffect, useRef, useState } from 'react';
import { flushSync } from 'react-dom';
import type { AttemptView } from '../../core/views';
import { WayOn } from '../site/way-on';
import { StartOver } from '../lesson/start-buttons';
import { useWords } from '../words/use-words';
import { Button } from '../ui/button';
import { Note } from '../ui/note';
import { Waiting } from '../ui/waiting';
import { Checklist, Findings } from './checklist';
import { goalRows } from './goal-rows';
import { RewindButton } from '../attempt/rewind-button';
import styles from './verdict-panel.module.css';
import { ConfirmButton } from '../ui/confirm-button';
import { focusQuestion } from './question';
import type { StepProps } from '../attempt/context';

/** What there is to say about the round as a whole. */
function RoundNote(props: StepProps): ReactNode {
  const { verdict: words, rewind } = useWords();
  const { verdict } = props.attempt.view;
  switch (verdict?.kind) {
    case 'damaged':
      return (
        <Note tone="harm" icon={<TriangleAlert />} className={styles.damage}>
          <strong>{words.kinds.damaged}</strong>
          {verdict.guards
            .filter(({ status }) => status === 'misses')
            .map((guard) => (
              <Findings key={guard.id} row={guard} />
            ))}
          {verdict.notice && <p>{verdict.notice}</p>}
          <RewindButton {...props} look="danger">
            {rewind.afterDamage}
          </RewindButton>
        </Note>
      );
    case 'busy':
      return (
        <Note tone="neutral" icon={<Hourglass />}>
          <strong>{words.kinds.busy}</strong>
          {verdict.notice}
        </Note>
      );
    case 'error':
      return (
        <Note tone="neutral" icon={<Wrench />}>
          <strong>{words.kinds.error}</strong>
          <p className={styles.notice}>{verdict.notice}</p>
          {words.notYourFault}
        </Note>
      );
    default:
      return (
        verdict?.notice &&
        !verdict.quiet && (
          <Note tone="caution" icon={<Info />}>
            {verdict.notice}
          </Note>
        )
      );
  }
}

/** `onReturn` brings the step back on show, since the learner may be reading another. */
export function VerdictPanel({ onReturn, ...props }: StepProps & { onReturn: () => void }): ReactNode {
  const { verdict: words, step: stepText, journey: journeyText, solution } = useWords();
  const { attempt, step, index } = props;
  const { verdict, sandbox } = attempt.view;
  const [folded, setFolded] = useState(false);
  const open = !folded || verdict?.kind === 'damaged';
  const rows = goalRows(step.goals, verdict);
  const unanswered = step.questions.filter(({ reply }) => reply === undefined).map(({ id }) => id);
  const checking = attempt.view.checking ?? (attempt.pending.includes('check') ? words.checking : undefined);
  const tally = words.tally({
    held: rows.filter(({ status }) => status === 'holds').length,
    total: rows.length,
  });
  const standing = verdict?.quiet ? tally : `${words.kinds.fail} · ${tally}`;

  // A long list scrolls, and what is new must not lie out of sight.
  const results = useRef<HTMLDivElement>(null);
  const firstMiss = verdict?.kind === 'fail' ? rows.find(({ status }) => status === 'misses')?.id : undefined;
  useEffect(() => {
    const box = results.current;
    const row = box?.querySelector<HTMLElement>(`[data-goal="${firstMiss}"]`);
    box?.scrollTo({ top: row ? row.offsetTop : 0 });
  }, [firstMiss, verdict?.kind]);

  function reveal(help: 'hint' | 'solution'): void {
    onReturn();
    attempt.act(help, { step: step.id });
    // The solution and its diff need the room.
    if (help === 'solution') setFolded(true);
  }
  function seekQuestion(id: string): void {
    // The question has to be in the page first.
    flushSync(onReturn);
    focusQuestion(id);
  }

  return (
    <section className={styles.panel} aria-label={words.panel} data-verdict={verdict?.kind ?? 'none'}>
      <div className={styles.bar}>
        <button type="button" className={styles.fold} aria-expanded={open} onClick={() => setFolded(open)}>
          <ChevronDown />
          {words.heading({ number: index + 1 })}
        </button>
        <p className={styles.standing} title={checking}>
          {checking && <LoaderCircle className="spin" />}
          <span>{checking ?? (verdict?.kind === 'fail' ? standing : '')}</span>
        </p>
        {step.hintsLeft > 0 && (
          <Button
            size="small"
            className={step.hintOffered ? styles.offered : undefined}
            title={stepText.hintsLeft({ left: step.hintsLeft })}
            onClick={() => reveal('hint')}
          >
            <Lightbulb />
            {stepText.showHint}
          </Button>
        )}
        {step.solutionOffered && (
          <ConfirmButton size="small" ask={solution.askToShow} onConfirm={() => reveal('solution')}>
            <KeyRound />
            {solution.show}
          </ConfirmButton>
        )}
        <Button
          look="primary"
          size="small"
          className={styles.check}
          disabled={sandbox.state !== 'ready'}
          onClick={() => {
            setFolded(false);
            attempt.act('check');
          }}
        >
          {words.check}
        </Button>
      </div>
      <div aria-live="polite">
        {step.hintAbout && (
          <p key={step.hintAbout} className={styles.offer}>
            <Lightbulb />
            {journeyText.hintAbout({ words: step.hintAbout })}
          </p>
        )}
        {attempt.pending.includes('skip') && <Waiting className={styles.offer} text={journeyText.skipping} />}
      </div>
      <div ref={results} className={styles.results} hidden={!open} tabIndex={0}>
        <RoundNote {...props} />
        {verdict?.kind !== 'damaged' && (
          <Checklist rows={rows} unanswered={{ ids: unanswered, onSeek: seekQuestion }} />
        )}
      </div>
    </section>
  );
}

export function FinishedPanel({ view: { lesson, steps } }: { view: AttemptView }): ReactNode {
  const { verdict: words, journey: journeyText, completion } = useWords();
  return (
    <section className={styles.panel} aria-label={words.panel} data-verdict="pass">
      <div className={styles.bar}>
        <p className={styles.allPassed}>
          <CircleCheck />
          {steps.some(({ state }) => state === 'skipped') ? journeyText.endWithSkips : words.allPassed}
        </p>
        <StartOver slug={lesson.slug} size="small" />
        <WayOn label={completion.more} look="primary" size="small">
          <ArrowRight />
        </WayOn>
      </div>
    </section>
  );
}
