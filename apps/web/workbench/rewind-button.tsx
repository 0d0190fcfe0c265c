import { History, LoaderCircle } from 'lucide-react';
import type { ReactNode } from 'react';
import type { StepView } from '../../core/views';
import { strings } from '../strings';
import type { Appearance } from '../ui/button';
import { ConfirmButton } from '../ui/confirm-button';
import type { Attempt } from './use-attempt';

interface Props extends Pick<Appearance, 'look'> {
  attempt: Attempt;
  step: StepView;
  index: number;
  children: string;
}

const words = strings.rewind;

export function RewindButton({
  attempt: { view, act, pending },
  step,
  index,
  look,
  children,
}: Props): ReactNode {
  const rewinding = pending.includes('rewind');
  return (
    <ConfirmButton
      look={look}
      size="small"
      disabled={rewinding || view.sandbox.state === 'starting'}
      title={words.title(index + 1)}
      text={step.state === 'passed' ? `${words.text} ${words.passAgain}` : words.text}
      confirm={words.confirm}
      onConfirm={() => act('rewind', { step: step.id })}
    >
      {rewinding ? <LoaderCircle className="spin" /> : <History />}
      {children}
    </ConfirmButton>
  );
}
