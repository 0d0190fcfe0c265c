import { sumBy } from 'es-toolkit';
import { ChevronRight } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { CountedCall, CallingCommand } from '../../core/workbench/calls';
import { Unbroken } from '../markdown/unbroken';
import { timeOfDay } from '../words/time';
import { useWords } from '../words/use-words';
import styles from './calls.module.css';

const TONES = { refused: 'harm', written: 'good', read: undefined, absent: undefined };

export function countOf({ calls }: CallingCommand, ...outcomes: CountedCall['outcome'][]): number {
  return sumBy(calls, ({ outcome, count }) => (outcomes.includes(outcome) ? count : 0));
}

function CallRow({ service, call, names, outcome, error, count }: CountedCall): ReactNode {
  const words = useWords().calls;
  return (
    <li className={styles.call} data-outcome={outcome}>
      <span className={styles.outcome} data-tone={TONES[outcome]}>
        {words.outcomes[outcome]}
      </span>{' '}
      <div>
        <p>
          <samp translate="no">
            {service} <b>{call}</b>
          </samp>{' '}
          <samp className={styles.names} translate="no">
            {names.join(', ')}
          </samp>{' '}
          {count > 1 && <span className={styles.times}>{words.times({ count })}</span>}
        </p>
        {error && (
          <p className={styles.error} lang="en">
            <samp>{error.code}</samp> {error.message}
          </p>
        )}
      </div>
    </li>
  );
}

interface Props {
  command: CallingCommand;
  onlyRefused: boolean;
  /** It is open until the learner says otherwise. */
  prominent: boolean;
}

export function CommandRow({ command, onlyRefused, prominent }: Props): ReactNode {
  const { calls: words, locale } = useWords();
  const [chosen, choose] = useState<boolean>();
  const open = chosen ?? prominent;
  const counts = [
    ['refusals', countOf(command, 'refused'), TONES.refused],
    ['writes', countOf(command, 'written'), TONES.written],
    ['reads', countOf(command, 'read', 'absent'), TONES.read],
  ] as const;
  // They come first, since a plan makes so many calls that one would be lost among them.
  const refused = command.calls.filter(({ outcome }) => outcome === 'refused');
  const others = onlyRefused ? [] : command.calls.filter(({ outcome }) => outcome !== 'refused');
  return (
    <li className={styles.command}>
      <button type="button" className={styles.summary} aria-expanded={open} onClick={() => choose(!open)}>
        <ChevronRight />
        <span className={styles.typed}>
          {command.command === undefined ? (
            words.otherProgram
          ) : (
            <samp translate="no">
              <Unbroken text={command.command} />
            </samp>
          )}
        </span>{' '}
        <span className={styles.counts}>
          {counts.map(
            ([kind, count, tone]) =>
              count > 0 && (
                <span key={kind} data-tone={tone}>
                  {words[kind]({ count })}{' '}
                </span>
              ),
          )}
          <time dateTime={command.at}>{timeOfDay(command.at, locale)}</time>
        </span>
      </button>
      {open && (
        <div className={styles.details}>
          <ul>
            {[...refused, ...others].map((call, at) => (
              <CallRow key={at} {...call} />
            ))}
          </ul>
          {others.some(({ outcome }) => outcome === 'absent') && (
            <p className={styles.aside}>{words.absent}</p>
          )}
          {command.partial && <p className={styles.aside}>{words.partial}</p>}
        </div>
      )}
    </li>
  );
}
