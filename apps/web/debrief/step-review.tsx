import type { ReactNode } from 'react';
import type { StepChanges, StepDebrief } from '../../core/workbench/debrief';
import { CodeBlock } from '../markdown/code-block';
import { highlight } from '../markdown/highlight';
import { Replies } from '../solution/replies';
import { Spoken } from '../markdown/lesson-text';
import { FileDiff } from '../solution/file-diff';
import { useWords } from '../words/use-words';
import { Awaited } from '../ui/awaited';
import styles from './debrief.module.css';
import { Timeline } from './timeline';
import type { Reply } from '../ui/use-reply';
import { duration } from '../words/time';
import { remarkOn, whyNoFix } from './wording';

function Diff({
  reply,
  stepId,
  waiting,
}: {
  reply: Reply<StepChanges>;
  stepId: string;
  waiting: string;
}): ReactNode {
  const allWords = useWords();
  const words = allWords.debrief;
  if (!reply.value) return <Awaited reply={reply} text={waiting} />;
  const changes = reply.value[stepId];
  const remark = changes ? remarkOn(changes, allWords) : words.unavailable;
  return (
    <>
      {changes && <FileDiff changes={changes.files} more={changes.more} />}
      {remark && <p className={styles.remark}>{remark}</p>}
    </>
  );
}

interface Props {
  step: StepDebrief;
  number: number;
  clock: (at: string) => string;
  /** Each side is left out without its reply. */
  yours?: Reply<StepChanges>;
  reference?: Reply<StepChanges>;
  /** For someone else's debrief. */
  yoursTitle?: string;
}

export function StepReview({ step, number, clock, yours, reference, yoursTitle }: Props): ReactNode {
  const { debrief: words, solution, locale: language } = useWords();
  const noFix = whyNoFix(step, useWords());
  return (
    <section className={styles.step} data-step={step.id}>
      <header>
        <p className="eyebrow">{words.step({ number })}</p>
        <h2>
          <Spoken as="span">{step.title}</Spoken>
        </h2>
        <p className={styles.remark}>
          {words.outcome[step.outcome]} · {duration(step.spentMs, language)}
        </p>
      </header>
      <Timeline moments={step.moments} clock={clock} />
      <div className={styles.fixes}>
        {yours && (
          <div className={styles.fix} data-fix="yours">
            <h3 className="eyebrow">{yoursTitle ?? words.yours}</h3>
            {noFix ? (
              <p className={styles.remark}>{noFix}</p>
            ) : (
              <Diff reply={yours} stepId={step.id} waiting={words.comparing} />
            )}
          </div>
        )}
        {reference && (
          <div className={styles.fix} data-fix="reference">
            <h3 className="eyebrow">{solution.heading}</h3>
            <Diff reply={reference} stepId={step.id} waiting={words.running} />
            {step.solution && (
              <CodeBlock code={step.solution} language="bash" runnable={false}>
                {highlight(step.solution, 'bash')}
              </CodeBlock>
            )}
            <Replies replies={step.replies ?? []} />
          </div>
        )}
      </div>
    </section>
  );
}
