import { LifeBuoy, SkipForward } from 'lucide-react';
import { type ReactNode, useId, useRef, useState } from 'react';
import { flushSync } from 'react-dom';
import type { StepView } from '../../core/views';
import { StartOver } from '../lesson/start-buttons';
import { Button } from '../ui/button';
import { ConfirmButton } from '../ui/confirm-button';
import dialogStyles from '../ui/confirm-button.module.css';
import { useLanguage, useWords } from '../words/use-words';
import { RewindButton } from '../attempt/rewind-button';
import type { Attempt } from '../attempt/use-attempt';
import styles from './ways-out.module.css';

function Way({ name, text, children }: { name: string; text: string; children: ReactNode }): ReactNode {
  return (
    <li>
      <div>
        <h3>{name}</h3>
        <span>{text}</span>
      </div>
      {children}
    </li>
  );
}

interface Props {
  attempt: Attempt;
  /** The current one. */
  step: StepView;
  index: number;
}

function Ways({ attempt, step, index }: Props): ReactNode {
  const words = useWords().journey;
  const rewindText = useWords().rewind;
  const language = useLanguage();
  const { steps, lesson, sandbox, savedAt } = attempt.view;
  const [target, setTarget] = useState(index);
  const time = savedAt && new Date(savedAt).toLocaleTimeString(language, { timeStyle: 'short' });
  return (
    <>
      <ul className={styles.ways}>
        <Way {...words.rewind}>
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
              {rewindText.button}
            </RewindButton>
          </div>
        </Way>
        {attempt.view.class?.solutions !== false && (
          <Way {...words.skip}>
            <ConfirmButton
              size="small"
              disabled={sandbox.state !== 'ready' || step.undoable || attempt.pending.includes('skip')}
              title={words.skip.title({ number: index + 1 })}
              text={words.skip.warning}
              confirm={words.skip.confirm}
              onConfirm={() => attempt.act('skip', { step: step.id })}
            >
              <SkipForward />
              {words.skip.button}
            </ConfirmButton>
          </Way>
        )}
        <Way {...words.startOver}>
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
export function WaysOut({ attempt, step, index }: Props): ReactNode {
  const words = useWords().journey;
  const id = useId();
  const dialog = useRef<HTMLDialogElement>(null);
  const [open, setOpen] = useState(false);
  const close = (): void => dialog.current?.close();
  const closing: Attempt = {
    ...attempt,
    act(action, ...body) {
      close();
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
        onClick={() => {
          flushSync(() => setOpen(true));
          dialog.current?.showModal();
        }}
      >
        <LifeBuoy />
        {words.stuck}
      </Button>
      <dialog
        ref={dialog}
        className={dialogStyles.dialog}
        aria-labelledby={id}
        // React also brings here the closing of a confirmation inside.
        onClose={({ currentTarget }) => setOpen(currentTarget.open)}
      >
        <h2 id={id}>{words.title}</h2>
        {open && <Ways key={step.id} attempt={closing} step={step} index={index} />}
        <footer>
          <Button onClick={close}>{words.close}</Button>
        </footer>
      </dialog>
    </>
  );
}
