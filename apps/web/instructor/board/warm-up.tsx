import { type ReactNode, useState } from 'react';
import type { Board, WarmUpView } from '../../../core/classes/board';
import { WARM_UP_MINUTES } from '../../../core/classes/limits';
import { call } from '../../api/client';
import { Button } from '../../ui/button';
import { Form, Row } from '../../ui/form';
import form from '../../ui/form.module.css';
import page from '../../ui/page.module.css';
import { useAction } from '../../ui/use-action';
import { useWords } from '../../words/use-words';
import type { Words } from '../../words/words';
import styles from './board.module.css';

function progressOf(
  { wanted, ready, possible, preparing, failure, until }: WarmUpView,
  now: number,
  words: Words['instructor']['warmUp'],
): string {
  return [
    words.ready({ ready, wanted, minutes: Math.ceil((until - now) / 60_000) }),
    possible < wanted && words.room({ count: possible }),
    preparing && words.preparing({ title: preparing }),
    failure && words.failed({ title: failure }),
  ]
    .filter(Boolean)
    .join(' ');
}

export function WarmUp({
  board: { class: taught, warmUp, capacity = Infinity, now },
}: {
  board: Board;
}): ReactNode {
  const words = useWords().instructor.warmUp;
  const [count, setCount] = useState(String(taught.size));
  const { run, failure } = useAction();
  const ask = (wanted: number): void =>
    run(() => call('POST /instructor/classes/:class/warm-up', { class: taught.id }, { count: wanted }));
  return (
    <section className={styles.panel}>
      <h2>{words.title}</h2>
      {warmUp ? (
        <>
          <p data-testid="warm-up">{progressOf(warmUp, now, words)}</p>
          <Row>
            <Button size="small" onClick={() => ask(0)}>
              {words.stop}
            </Button>
          </Row>
        </>
      ) : (
        <Form onSend={() => ask(Number(count))}>
          <p className={page.soft}>{words.help({ minutes: WARM_UP_MINUTES })}</p>
          <Row>
            <input
              className={form.input}
              type="number"
              aria-label={words.count}
              min={1}
              max={taught.size}
              required
              value={count}
              onChange={(event) => setCount(event.target.value)}
            />
            <Button type="submit">{words.start({ count })}</Button>
          </Row>
        </Form>
      )}
      {capacity < taught.size && <p className={page.soft}>{words.capacity({ count: capacity })}</p>}
      {failure}
    </section>
  );
}
