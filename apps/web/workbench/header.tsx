import clsx from 'clsx';
import { LoaderCircle, Power, Timer } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { ClassNotes, HandButton } from '../class/class-notes';
import { lessonPath } from '../site/paths';
import { LanguageNote } from '../lesson/language-note';
import { LanguageSwitch } from '../site/language-switch';
import { AttemptNotes } from '../preview/attempt-notes';
import { clock } from '../ui/clock';
import { Link } from '../ui/link';
import { useWords } from '../words/use-words';
import { Button } from '../ui/button';
import { ConfirmButton } from '../ui/confirm-button';
import { Dismiss } from '../ui/dismiss';
import { Logo } from '../ui/logo';
import { Note } from '../ui/note';
import { ThemeToggle } from '../ui/theme-toggle';
import styles from './header.module.css';
import { HeaderMenu } from './header-menu';
import { TroubleNote } from './trouble-note';
import type { Attempt } from '../attempt/use-attempt';
import { useSecondsLeft } from './use-seconds-left';

const WARNING_SECONDS = 5 * 60;
/** Longer, since it interrupts someone who is at work. */
const FINAL_WARNING_SECONDS = 10 * 60;

function Notice({ text }: { text: string }): ReactNode {
  const [dismissed, setDismissed] = useState(false);
  if (dismissed) return null;
  return (
    <Note tone="neutral" role="status" action={<Dismiss onClick={() => setDismissed(true)} />}>
      {text}
    </Note>
  );
}

export function Header({ attempt }: { attempt: Attempt }): ReactNode {
  const words = useWords().workbench;
  const { view, act, pending, connected, error, dismissError } = attempt;
  const { lesson, sandbox, notice } = view;
  const seconds = useSecondsLeft(sandbox);
  const final = sandbox.state === 'ready' && sandbox.final;
  const idleWarningSeconds = Math.min(WARNING_SECONDS, (lesson.sandbox.idleMinutes * 60) / 3);
  const expiring = seconds !== undefined && seconds <= (final ? FINAL_WARNING_SECONDS : idleWarningSeconds);
  // The screen in the terminal's place says it already.
  const explained = ['expired', 'ended', 'paused'].includes(sandbox.state);
  const ending = pending.includes('end');

  return (
    <header className={styles.header}>
      <div className={styles.bar}>
        <Logo markOnly />
        <h1 lang={lesson.language}>
          <Link href={lessonPath(lesson.slug, view.class?.id)}>{lesson.title}</Link>
        </h1>
        {view.class && (
          <HandButton
            raised={view.class.handRaised}
            onChange={(raised) => act('hand', { raised })}
            labelClass={styles.wide}
          />
        )}
        <LanguageSwitch lesson={lesson} />
        {seconds !== undefined && (
          <>
            <p
              role="timer"
              aria-label={final ? words.lifeLeft : words.timeLeft}
              className={clsx(styles.timer, expiring && styles.expiring)}
            >
              <Timer />
              <b>{clock(seconds * 1000)}</b>
              <span className={styles.wide}>{final ? words.finalLeft : words.idleLeft}</span>
            </p>
            <ConfirmButton
              size="small"
              disabled={ending}
              ask={{
                title: words.endTitle,
                text: view.class?.refusal ? `${view.class.refusal} ${words.endForGood}` : words.endText,
                confirm: words.end,
              }}
              onConfirm={() => act('end')}
            >
              {ending ? <LoaderCircle className="spin" /> : <Power />}
              <span className={styles.wide}>{words.end}</span>
            </ConfirmButton>
          </>
        )}
        <HeaderMenu attemptId={view.id} debrief={view.hasDebrief} />
        <ThemeToggle />
      </div>
      <div className={styles.notes}>
        {view.trouble && sandbox.state === 'ready' && <TroubleNote key={sandbox.id} trouble={view.trouble} />}
        {error && (
          <Note tone="harm" role="alert" action={<Dismiss onClick={dismissError} />}>
            {error}
          </Note>
        )}
        {!connected && (
          <Note tone="neutral" icon={<LoaderCircle className="spin" />} role="status">
            {words.reconnecting}
          </Note>
        )}
        {expiring && connected && (
          <Note
            tone="caution"
            icon={<Timer />}
            role="alert"
            action={
              !final && (
                <Button size="small" onClick={() => act('extend')}>
                  {words.extend}
                </Button>
              )
            }
          >
            {final ? words.ending : words.expiring}
          </Note>
        )}
        <ClassNotes attempt={attempt} />
        {notice && !explained && <Notice key={notice} text={notice} />}
        <LanguageNote lesson={lesson} />
        <AttemptNotes view={view} />
      </div>
    </header>
  );
}
