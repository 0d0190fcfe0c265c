import { KeyRound, LoaderCircle, WandSparkles } from 'lucide-react';
import { type ReactNode, useEffect, useId, useRef, useState } from 'react';
import { CodeBlock } from '../markdown/code-block';
import { highlight } from '../markdown/highlight';
import { ConfirmButton } from '../ui/confirm-button';
import { useWords } from '../words/use-words';
import { Replies } from './replies';
import { SolutionChangesView } from './solution-changes';
import styles from './solution.module.css';
import { UndoButton } from './undo-button';
import type { StepProps } from '../attempt/context';

function ApplyButton({ attempt: { view, act, pending }, step }: StepProps): ReactNode {
  const words = useWords().solution;
  const applying = pending.includes('solution/apply');
  return (
    <ConfirmButton
      size="small"
      disabled={applying || step.undoable || view.sandbox.state !== 'ready'}
      ask={words.askToApply}
      onConfirm={() => act('solution/apply', { step: step.id })}
    >
      {applying ? <LoaderCircle className="spin" /> : <WandSparkles />}
      {applying ? words.applying : words.apply}
    </ConfirmButton>
  );
}

export function Solution(props: StepProps): ReactNode {
  const words = useWords().solution;
  const { attempt, step } = props;
  const id = useId();
  const section = useRef<HTMLElement>(null);
  const [knownBefore] = useState(step.solution !== undefined);
  const justAsked = !knownBefore && step.solution !== undefined;

  // The button that asked for it is gone, and was far from here.
  useEffect(() => {
    if (!justAsked) return;
    section.current?.focus({ preventScroll: true });
    section.current?.scrollIntoView({ block: 'start' });
  }, [justAsked]);

  if (!step.solution) return null;
  const { commands, replies } = step.solution;
  return (
    <section ref={section} className={styles.solution} aria-labelledby={id} tabIndex={-1}>
      <h3 id={id}>
        <KeyRound />
        {words.heading}
      </h3>
      {commands && (
        <>
          <p>{words.commands}</p>
          <CodeBlock code={commands} language="bash" runnable={false}>
            {highlight(commands, 'bash')}
          </CodeBlock>
        </>
      )}
      <Replies replies={replies} />
      {commands && step.state === 'current' && (
        <SolutionChangesView
          view={attempt.view}
          stepId={step.id}
          atOnce={justAsked}
          apply={<ApplyButton {...props} />}
        >
          <UndoButton {...props} />
        </SolutionChangesView>
      )}
    </section>
  );
}
