'use client';

import type { ReactNode } from 'react';
import { call } from '../../api/client';
import { ConfirmButton } from '../../ui/confirm-button';
import { Row } from '../../ui/form';
import styles from '../../ui/page.module.css';
import { useAction } from '../../ui/use-action';
import { useWords } from '../../words/use-words';
import { useTaught } from '../class-frame';
import { ClassForm } from './class-form';

export function NewClass(): ReactNode {
  const words = useWords().instructor.list;
  return (
    <div className={styles.narrow}>
      <h1>{words.new}</h1>
      <ClassForm />
    </div>
  );
}

export function ClassSettings(): ReactNode {
  const words = useWords().instructor.delete;
  const taught = useTaught();
  const { run, failure } = useAction();
  const remove = (): Promise<void> =>
    call('DELETE /instructor/classes/:class', { class: taught.id }).then(() =>
      location.replace('/instructor'),
    );
  return (
    <div className={styles.narrow}>
      <ClassForm taught={taught} />
      <section>
        <h2>{words.button}</h2>
        <p>{words.help}</p>
        {failure}
        <Row>
          <ConfirmButton
            look="danger"
            ask={{ ...words, title: words.title({ name: taught.name }) }}
            onConfirm={() => run(remove)}
          >
            {words.button}
          </ConfirmButton>
        </Row>
      </section>
    </div>
  );
}
