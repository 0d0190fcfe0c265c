import { LoaderCircle, Undo2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { ConfirmButton } from '../ui/confirm-button';
import { useWords } from '../words/use-words';
import type { StepProps } from '../attempt/context';

export function UndoButton({ attempt: { view, act, pending }, step, index }: StepProps): ReactNode {
  const words = useWords().journey.undo;
  if (!step.undoable) return null;
  const undoing = pending.includes('undo');
  return (
    <ConfirmButton
      size="small"
      disabled={undoing || view.sandbox.state === 'starting'}
      ask={{ ...words, title: words.title({ number: index + 1 }) }}
      onConfirm={() => act('undo', { step: step.id })}
    >
      {undoing ? <LoaderCircle className="spin" /> : <Undo2 />}
      {step.state === 'skipped' ? words.skip : words.solution}
    </ConfirmButton>
  );
}
