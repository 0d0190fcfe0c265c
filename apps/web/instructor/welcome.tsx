'use client';

import { type ReactNode, useEffect, useState } from 'react';
import { PASSWORD_LENGTH } from '../../core/classes/limits';
import { call } from '../api/client';
import { ButtonLink } from '../ui/button';
import { Field, type Typed } from '../ui/form';
import { Interlude } from '../ui/interlude';
import styles from '../ui/page.module.css';
import { useWords } from '../words/use-words';
import { ActionForm } from '../ui/action-form';

const secret = (): string => location.hash.slice(1);

/** Where an invitation leads. Opening it uses nothing up, so a mail scanner may. */
export function Welcome(): ReactNode {
  const words = useWords().instructor;
  const [invited, setInvited] = useState<{ email: string } | Error>();
  useEffect(() => {
    const look = (): void =>
      void call('POST /instructor/invitation', {}, { secret: secret() }).then(setInvited, setInvited);
    look();
    // A newer link, pasted into the same tab, loads no page.
    addEventListener('hashchange', look);
    return () => removeEventListener('hashchange', look);
  }, []);
  if (!invited) return null;
  if (invited instanceof Error)
    return (
      <Interlude heading="h1" title={words.welcome.badLink} text={invited.message}>
        <ButtonLink href="/instructor">{words.signIn.button}</ButtonLink>
      </Interlude>
    );
  async function accept(field: Typed): Promise<void> {
    await call('POST /instructor/invitation/accept', {}, { secret: secret(), password: field('password') });
    location.replace('/instructor');
  }
  return (
    <div className={styles.narrow}>
      <h1>{words.welcome.title}</h1>
      <ActionForm submit={words.welcome.button} onSend={accept}>
        <Field label={words.signIn.email} value={invited.email} readOnly autoComplete="username" />
        <Field
          name="password"
          label={words.signIn.password}
          help={words.welcome.help(PASSWORD_LENGTH)}
          type="password"
          autoComplete="new-password"
          minLength={PASSWORD_LENGTH.least}
          required
          autoFocus
        />
      </ActionForm>
    </div>
  );
}
