import clsx from 'clsx';
import type { ReactNode } from 'react';
import { call } from '../api/client';
import { Button } from '../ui/button';
import { Field, Form, Row } from '../ui/form';
import styles from '../ui/page.module.css';
import { useAction } from '../ui/use-action';
import { useWords } from '../words/use-words';
import { withNodes } from '../words/with-nodes';

export function SignIn({ onDone }: { onDone: () => void }): ReactNode {
  const words = useWords().instructor.signIn;
  const { run, busy, failure } = useAction();
  const signIn = (email: string, password: string): void =>
    run(() => call('POST /instructor/sign-in', {}, { email, password }).then(onDone));
  return (
    <div className={clsx(styles.page, styles.narrow)}>
      <h1>{words.title}</h1>
      <Form onSend={(field) => signIn(field('email'), field('password'))}>
        <Field name="email" label={words.email} type="email" autoComplete="username" required autoFocus />
        <Field
          name="password"
          label={words.password}
          type="password"
          autoComplete="current-password"
          required
        />
        {failure}
        <Row>
          <Button type="submit" look="primary" aria-busy={busy}>
            {words.button}
          </Button>
        </Row>
      </Form>
      <p className={styles.soft}>
        {withNodes(words.help, {
          command: <code>tfgarden instructor invite</code>,
          join: <a href="/join">{words.join}</a>,
        })}
      </p>
    </div>
  );
}
