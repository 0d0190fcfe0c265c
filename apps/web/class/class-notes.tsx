/** What a class adds to the workbench. */
import { Eye, Hand, History, MessageSquare } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button } from '../ui/button';
import { Dismiss } from '../ui/dismiss';
import { Row } from '../ui/form';
import { Note } from '../ui/note';
import { useWords } from '../words/use-words';
import { RewindButton } from '../workbench/rewind-button';
import type { Attempt } from '../workbench/use-attempt';

export function HandButton({
  attempt: { view, act },
  labelClass,
}: {
  attempt: Attempt;
  labelClass?: string;
}): ReactNode {
  const words = useWords().class;
  if (!view.class) return null;
  const { handRaised } = view.class;
  return (
    <Button
      size="small"
      look={handRaised ? 'primary' : 'plain'}
      onClick={() => act('hand', { raised: !handRaised })}
    >
      <Hand />
      <span className={labelClass}>{handRaised ? words.lower : words.raise}</span>
    </Button>
  );
}

export function ClassNotes({ attempt }: { attempt: Attempt }): ReactNode {
  const words = useWords().class;
  const { view, act } = attempt;
  if (!view.class) return null;
  const { watched, messages, rewindOffer } = view.class;
  const index = view.steps.findIndex(({ id }) => id === rewindOffer);
  const offered = view.steps[index];
  return (
    <>
      {watched && (
        <Note tone="caution" icon={<Eye />} role="alert">
          {words.watched}
        </Note>
      )}
      {messages.map(({ id, text }) => (
        <Note
          key={id}
          tone="good"
          icon={<MessageSquare />}
          role="alert"
          action={<Dismiss onClick={() => act('dismiss-message', { message: id })} />}
        >
          <b>{words.from}</b> · <bdi>{text}</bdi>
        </Note>
      ))}
      {offered && (
        <Note
          tone="neutral"
          icon={<History />}
          role="alert"
          action={
            <Row>
              <RewindButton attempt={attempt} step={offered} index={index}>
                {words.accept}
              </RewindButton>
              <Dismiss onClick={() => act('decline-rewind')} />
            </Row>
          }
        >
          {words.offer({ step: index + 1 })}
        </Note>
      )}
    </>
  );
}
