import { groupBy } from 'es-toolkit';
import { type ReactNode, useState } from 'react';
import type { Board } from '../../../core/classes/board';
import { MAX_MESSAGE } from '../../../core/classes/limits';
import { call } from '../../api/client';
import { Button } from '../../ui/button';
import { Form, Row } from '../../ui/form';
import form from '../../ui/form.module.css';
import page from '../../ui/page.module.css';
import { useAction } from '../../ui/use-action';
import { useWords } from '../../words/use-words';
import styles from './board.module.css';

/** `to` are members' ids. Without them, it goes to all. */
export function MessageForm({
  classId,
  to,
  label,
  onSent,
}: {
  classId: string;
  to?: string[];
  label: string;
  onSent?: () => void;
}): ReactNode {
  const words = useWords().instructor.messages;
  const [text, setText] = useState('');
  const { run, busy, failure } = useAction();
  async function send(): Promise<void> {
    await call('POST /instructor/classes/:class/messages', { class: classId }, { text, to });
    setText('');
    onSent?.();
  }
  return (
    <Form onSend={() => run(send)}>
      <Row>
        <input
          className={form.input}
          aria-label={label}
          placeholder={label}
          dir="auto"
          maxLength={MAX_MESSAGE}
          required
          value={text}
          onChange={(event) => setText(event.target.value)}
        />
        <Button type="submit" aria-busy={busy}>
          {words.send}
        </Button>
      </Row>
      {failure}
    </Form>
  );
}

export function Messages({ board: { class: taught, messages, members } }: { board: Board }): ReactNode {
  const words = useWords().instructor.messages;
  // One to several members is stored once for each.
  const sendings = Object.values(groupBy(messages, ({ sentAt }) => sentAt)).reverse();
  const nameOf = (id?: string): string => members.find((member) => member.id === id)?.name ?? words.everyone;
  return (
    <section className={styles.panel}>
      <h2>{words.title}</h2>
      <MessageForm classId={taught.id} label={words.forAll} />
      {sendings.length > 0 && (
        <ul className={styles.items}>
          {sendings.map((copies) => (
            <li key={copies[0]?.id}>
              <span>
                <span className={page.soft}>
                  {words.to({ names: copies.map(({ memberId }) => nameOf(memberId)).join(', ') })}{' '}
                </span>
                <bdi>{copies[0]?.text}</bdi>
              </span>
            </li>
          ))}
        </ul>
      )}
    </section>
  );
}
