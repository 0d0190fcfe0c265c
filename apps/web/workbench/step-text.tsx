import { BookOpen, SkipForward } from 'lucide-react';
import type { ReactNode } from 'react';
import { Markdown } from '../markdown/markdown';
import { Solution } from '../solution/solution';
import { UndoButton } from '../solution/undo-button';
import { useWords } from '../words/use-words';
import { Button } from '../ui/button';
import { Note } from '../ui/note';
import { Hints } from './hints';
import { Question } from './question';
import { RewindButton } from '../attempt/rewind-button';
import styles from './step-text.module.css';
import type { Attempt } from '../attempt/use-attempt';
import type { StepProps } from '../attempt/context';

/** How each of these steps was left: passed or skipped. */
export function Successes({ attempt, from, to }: { attempt: Attempt; from: number; to: number }): ReactNode {
  const { step: words, journey: journeyText } = useWords();
  return attempt.view.steps.slice(from, to).map((step, offset) => {
    const index = from + offset;
    const undo = step.undoable && (
      <div className={styles.undo}>
        <UndoButton attempt={attempt} step={step} index={index} />
      </div>
    );
    return step.state === 'skipped' ? (
      <Note key={step.id} tone="neutral" icon={<SkipForward />}>
        <strong>{journeyText.skipped({ number: index + 1 })}</strong>
        {journeyText.skippedText}
        {undo}
      </Note>
    ) : (
      <Note key={step.id} tone="good">
        <strong>{words.passed({ number: index + 1 })}</strong>
        {step.success && <Markdown text={step.success} />}
        {step.passedAhead && words.passedAhead}
        {undo}
      </Note>
    );
  });
}

interface Props extends StepProps {
  current: number;
  onShow: (index: number) => void;
}

export function StepText({ attempt, step, index, current, onShow }: Props): ReactNode {
  const { step: words, rewind } = useWords();
  const { steps, sandbox, lesson } = attempt.view;
  const back = (
    <Button size="small" onClick={() => onShow(current)}>
      {words.back({ number: current + 1 })}
    </Button>
  );
  return (
    <>
      {index < current && <Successes attempt={attempt} from={index} to={index + 1} />}
      {step.state === 'ahead' && (
        <Note tone="neutral" icon={<BookOpen />} action={back}>
          {words.readingAhead}
        </Note>
      )}
      <header className={styles.heading}>
        <p className="eyebrow">{words.position({ number: index + 1, total: steps.length })}</p>
        <h2 lang={lesson.language}>{step.title}</h2>
        {step.state !== 'ahead' && (
          <RewindButton attempt={attempt} step={step} index={index} look="quiet">
            {rewind.button}
          </RewindButton>
        )}
      </header>
      <Markdown text={step.body} />
      {step.questions.map((question) => (
        <Question
          key={question.id}
          question={question}
          disabled={step.state !== 'current' || sandbox.state !== 'ready'}
          onReply={(reply) => attempt.act('reply', { question: question.id, reply, step: step.id })}
        />
      ))}
      <Hints hints={step.hints} />
      <Solution attempt={attempt} step={step} index={index} />
    </>
  );
}
