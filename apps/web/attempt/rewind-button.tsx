import { History, LoaderCircle } from 'lucide-react';
import type { ReactNode } from 'react';
import { useWords } from '../words/use-words';
import type { Appearance } from '../ui/button';
import { ConfirmButton } from '../ui/confirm-button';
import { type StepProps, useAttemptContext } from './context';

interface Props extends StepProps, Pick<Appearance, 'look'> {
  children: string;
}

export function RewindButton({ attempt, step, index, look, children }: Props): ReactNode {
  const { view, act, pending } = attempt;
  const words = useWords().rewind;
  const rewinding = pending.includes('rewind');
  const hasDrafts = Object.keys(useAttemptContext().drafts).length > 0;
  const title = words.title({ number: index + 1 });
  const text = step.state === 'current' ? words.text : words.textWhenPassed;
  return (
    <ConfirmButton
      look={look}
      size="small"
      disabled={rewinding || view.sandbox.state === 'starting'}
      ask={{ ...words, title, text: hasDrafts ? `${text} ${words.draftsStay}` : text }}
      onConfirm={() => act('rewind', { step: step.id })}
    >
      {rewinding ? <LoaderCircle className="spin" /> : <History />}
      {children}
    </ConfirmButton>
  );
}
