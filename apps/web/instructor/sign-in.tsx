import type { ReactNode } from 'react';
import { call } from '../api/client';
import { Field, type Typed } from '../ui/form';
import styles from '../ui/page.module.css';
import { useWords } from '../words/use-words';
import { withNodes } from '../words/with-nodes';
import { ActionForm } from '../ui/action-form';

export function SignIn({ onDone }: { onDone: () => void }): ReactNode {
  const words = useWords().instructor.signIn;
  const signIn = (field: Typed): Promise<void> =>
    call('POST /instructor/sign-in', {}, { email: field('email'), password: field('password') }).then(onDone);
  return (
    <div className={styles.narrow}>
      <h1>{words.title}</h1>
      <ActionForm submit={words.button} onSend={signIn}>
        <Field name="email" label={words.email} type="email" autoComplete="username" required autoFocus />
        <Field
          name="password"
          label={words.password}
          type="password"
          autoComplete="current-password"
          required
        />
      </ActionForm>
      <p className={styles.soft}>
        {withNodes(words.help, {
          command: <code>tfgarden instructor invite</code>,
          join: <a href="/join">{words.join}</a>,
        })}
      </p>
    </div>
  );
}
