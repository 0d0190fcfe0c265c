import { LifeBuoy, SkipForward } from 'lucide-react';
import { type ReactNode, useRef, useState } from 'react';
import { StartOver } from '../lesson/start-buttons';
import { Button } from '../ui/button';
import { ConfirmButton } from '../ui/confirm-button';
import { useWords } from '../words/use-words';
import { RewindButton } from '../attempt/rewind-button';
import type { Attempt } from '../attempt/use-attempt';
import styles from './ways-out.module.css';
import { CloseButton, Dialog } from '../ui/dialog';
import type { StepProps } from '../attempt/context';

function Way({ name, text, children }: { name: string; text: string; children: ReactNode }): ReactNode {
  return (
    <li className={styles.way}>
      <div>
        <h3>{name}</h3>
        <span>{text}</span>
      </div>
      {children}
    </li>
  );
}

function Ways({ attempt, step, index }: StepProps): ReactNode {
  const { journey: words, rewind, startOver, locale } = useWords();
  const { steps, lesson, sandbox, savedAt } = attempt.view;
  const [target, setTarget] = useState(index);
  const time = savedAt && new Date(savedAt).toLocaleTimeString(locale, { timeStyle: 'short' });
  return (
    <>
      <ul className={styles.ways}>
        <Way name={rewind.confirm} text={words.rewind.text}>
          <div className={styles.rewind}>
            <select
              aria-label={words.rewind.to}
              value={target}
              onChange={(event) => setTarget(Number(event.target.value))}
            >
              {steps.slice(0, index + 1).map(({ id, title }, at) => (
                <option key={id} value={at} lang={lesson.language}>
                  {at + 1}. {title}
                </option>
              ))}
            </select>
            <RewindButton attempt={attempt} step={steps[target] ?? step} index={target}>
              {rewind.button}
            </RewindButton>
          </div>
        </Way>
        {attempt.view.class?.solutions !== false && (
          <Way {...words.skip}>
            <ConfirmButton
              size="small"
              disabled={sandbox.state !== 'ready' || step.undoable || attempt.pending.includes('skip')}
              ask={{
                ...words.skip,
                title: words.skip.title({ number: index + 1 }),
                text: words.skip.warning,
              }}
              onConfirm={() => attempt.act('skip', { step: step.id })}
            >
              <SkipForward />
              {words.skip.button}
            </ConfirmButton>
          </Way>
        )}
        <Way name={startOver.button} text={words.startOver.text}>
          <StartOver slug={lesson.slug} size="small" />
        </Way>
      </ul>
      <p className={styles.saved}>
        {words.savesItself} {time && words.savedAt({ time })}
      </p>
    </>
  );
}

/** Rewind, skip and start over, in one place that is always in sight. */
export function WaysOut({ attempt, step, index }: StepProps): ReactNode {
  const { journey: words, site } = useWords();
  const dialog = useRef<HTMLDialogElement>(null);
  const [open, setOpen] = useState(false);
  const closing: Attempt = {
    ...attempt,
    act(action, ...body) {
      dialog.current?.close();
      attempt.act(action, ...body);
    },
  };
  return (
    <>
      <Button
        look="quiet"
        size="small"
        className={styles.opener}
        title={words.title}
        aria-haspopup="dialog"
        onClick={() => setOpen(true)}
      >
        <LifeBuoy />
        {words.stuck}
      </Button>
      {open && (
        <Dialog ref={dialog} title={words.title} onClose={() => setOpen(false)}>
          <Ways key={step.id} attempt={closing} step={step} index={index} />
          <footer>
            <CloseButton>{site.close}</CloseButton>
          </footer>
        </Dialog>
      )}
    </>
  );
}
