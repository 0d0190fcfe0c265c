/** What a class adds to the workbench. */
import { Eye, Hand, History, MessageSquare } from 'lucide-react';
import type { ReactNode } from 'react';
import type { ClassMessage } from '../../core/classes/member-views';
import { Button } from '../ui/button';
import { Dismiss } from '../ui/dismiss';
import { Row } from '../ui/form';
import { Note } from '../ui/note';
import { useWords } from '../words/use-words';
import { RewindButton } from '../attempt/rewind-button';
import type { Attempt } from '../attempt/use-attempt';

export function HandButton({
  raised,
  onChange,
  labelClass,
}: {
  raised: boolean;
  onChange: (raised: boolean) => void;
  labelClass?: string;
}): ReactNode {
  const words = useWords().class;
  return (
    <Button size="small" look={raised ? 'primary' : 'plain'} onClick={() => onChange(!raised)}>
      <Hand />
      <span className={labelClass}>{raised ? words.lower : words.raise}</span>
    </Button>
  );
}

export function MessageNotes({
  messages,
  onDismiss,
}: {
  messages: ClassMessage[];
  onDismiss: (id: string) => void;
}): ReactNode {
  const words = useWords().class;
  return messages.map(({ id, text }) => (
    <Note
      key={id}
      tone="good"
      icon={<MessageSquare />}
      role="alert"
      action={<Dismiss onClick={() => onDismiss(id)} />}
    >
      <b>{words.from}</b> · <bdi>{text}</bdi>
    </Note>
  ));
}

export function ClassNotes({ attempt }: { attempt: Attempt }): ReactNode {
  const { class: words, rewind } = useWords();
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
      <MessageNotes messages={messages} onDismiss={(message) => act('dismiss-message', { message })} />
      {offered && (
        <Note
          tone="neutral"
          icon={<History />}
          role="alert"
          action={
            <Row>
              <RewindButton attempt={attempt} step={offered} index={index}>
                {rewind.button}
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
