import { maxBy } from 'es-toolkit';
import type { ReactNode } from 'react';
import type { StepOutcome } from '../../../core/attempt/record';
import type { LessonFigures, StepReport } from '../../../core/classes/report';
import { duration } from '../../words/time';
import { InlineMarkdown } from '../../markdown/markdown';
import page from '../../ui/page.module.css';
import { useWords } from '../../words/use-words';
import styles from './report.module.css';
import { ScrollingTable } from '../../ui/scrolling-table';

type Part = StepOutcome | 'stopped';

const TONES: Record<string, string> = {
  alone: 'good',
  solution: 'neutral',
  skipped: 'caution',
};

function partsOf({ reached, alone, solution, skipped }: StepReport): [Part, number][] {
  const counts = { alone, solution, skipped, stopped: reached - alone - solution - skipped };
  return (Object.entries(counts) as [Part, number][]).filter(([, count]) => count > 0);
}

/** The figures stand beside it in words. */
function Bar({ parts, whole }: { parts: [Part | 'plain', number][]; whole: number }): ReactNode {
  return (
    <div className={styles.bar} aria-hidden>
      {parts.map(([part, size]) => (
        <span key={part} data-tone={TONES[part]} style={{ width: `${(100 * size) / (whole || 1)}%` }} />
      ))}
    </div>
  );
}

export function Legend(): ReactNode {
  const words = useWords().instructor.chart;
  return (
    <ul className={styles.legend} aria-hidden>
      {Object.entries(words.parts).map(([part, label]) => (
        <li key={part}>
          <i data-tone={TONES[part]} />
          {label}
        </li>
      ))}
    </ul>
  );
}

function StepRow({
  step,
  number,
  started,
  longestMs,
}: {
  step: StepReport;
  number: number;
  started: number;
  longestMs: number;
}): ReactNode {
  const { instructor, locale } = useWords();
  const words = instructor.chart;
  const parts = partsOf(step);
  const tally = parts.map(([part, count]) => words.part({ count, part: words.parts[part] }));
  return (
    <tr data-step={step.id}>
      <th scope="row">
        {number}. {step.title}
      </th>
      <td>
        <Bar parts={parts} whole={started} />
        <small>{words.reached({ count: step.reached, parts: tally.join(', ') })}</small>
      </td>
      <td>
        <Bar parts={[['plain', step.medianMs ?? 0]]} whole={longestMs} />
        <small>{step.medianMs === undefined ? words.nobodyPassed : duration(step.medianMs, locale)}</small>
      </td>
      <td>
        <Bar parts={[['plain', step.hinted]]} whole={started} />
        <small>{words.hinted({ hints: step.hints, count: step.hinted })}</small>
      </td>
      <td>
        <ul>
          {step.misses.map(({ id, goal, guard, members }) => (
            <li key={`${guard} ${id}`}>
              <b>{members}×</b> {guard && `${instructor.obstacle.damage} `}
              <InlineMarkdown text={goal} />
            </li>
          ))}
        </ul>
      </td>
    </tr>
  );
}

export function LessonChart({
  lesson: { slug, title, started, finished, steps },
}: {
  lesson: LessonFigures;
}): ReactNode {
  const words = useWords().instructor.chart;
  const longestMs = Math.max(0, ...steps.map(({ medianMs }) => medianMs ?? 0));
  const hardest = maxBy(steps, ({ reached, alone }) => (reached - alone) / (reached || 1));
  return (
    <section data-lesson={slug}>
      <h2>{title}</h2>
      <p className={page.soft}>
        {words.summary({ started, finished })}
        {hardest &&
          hardest.reached > hardest.alone &&
          ` ${words.hardest({ title: hardest.title, alone: hardest.alone, reached: hardest.reached })}`}
      </p>
      {started > 0 && (
        <ScrollingTable className={`${styles.table} ${styles.steps}`}>
          <thead>
            <tr>
              <th>{words.step}</th>
              <th>{words.progress}</th>
              <th>{words.median}</th>
              <th>{words.hints}</th>
              <th>{words.misses}</th>
            </tr>
          </thead>
          <tbody>
            {steps.map((step, index) => (
              <StepRow key={step.id} step={step} number={index + 1} started={started} longestMs={longestMs} />
            ))}
          </tbody>
        </ScrollingTable>
      )}
    </section>
  );
}
