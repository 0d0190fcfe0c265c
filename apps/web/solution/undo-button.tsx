import { LoaderCircle, Undo2 } from 'lucide-react';
import type { ReactNode } from 'react';
import type { StepView } from '../../core/views';
import { ConfirmButton } from '../ui/confirm-button';
import { useWords } from '../words/use-words';
import type { Attempt } from '../attempt/use-attempt';

interface Props {
  attempt: Attempt;
  step: StepView;
  index: number;
}

export function UndoButton({ attempt: { view, act, pending }, step, index }: Props): ReactNode {
  const words = useWords().journey.undo;
  if (!step.undoable) return null;
  const undoing = pending.includes('undo');
  return (
    <ConfirmButton
      size="small"
      disabled={undoing || view.sandbox.state === 'starting'}
      title={words.title({ number: index + 1 })}
      text={words.text}
      confirm={words.confirm}
      onConfirm={() => act('undo', { step: step.id })}
    >
      {undoing ? <LoaderCircle className="spin" /> : <Undo2 />}
      {step.state === 'skipped' ? words.skip : words.solution}
    </ConfirmButton>
  );
}
