import { History, LoaderCircle } from 'lucide-react';
import type { ReactNode } from 'react';
import type { StepView } from '../../core/views';
import { useWords } from '../words/use-words';
import type { Appearance } from '../ui/button';
import { ConfirmButton } from '../ui/confirm-button';
import { useAttemptContext } from './context';
import type { Attempt } from './use-attempt';

interface Props extends Pick<Appearance, 'look'> {
  attempt: Attempt;
  step: StepView;
  index: number;
  children: string;
}

export function RewindButton({
  attempt: { view, act, pending },
  step,
  index,
  look,
  children,
}: Props): ReactNode {
  const words = useWords().rewind;
  const rewinding = pending.includes('rewind');
  const hasDrafts = Object.keys(useAttemptContext().drafts).length > 0;
  const text = step.state === 'current' ? words.text : words.textWhenPassed;
  return (
    <ConfirmButton
      look={look}
      size="small"
      disabled={rewinding || view.sandbox.state === 'starting'}
      title={words.title({ number: index + 1 })}
      text={hasDrafts ? `${text} ${words.draftsStay}` : text}
      confirm={words.confirm}
      onConfirm={() => act('rewind', { step: step.id })}
    >
      {rewinding ? <LoaderCircle className="spin" /> : <History />}
      {children}
    </ConfirmButton>
  );
}
