'use client';

import clsx from 'clsx';
import { type ReactNode, useEffect, useState } from 'react';
import { PASSWORD_LENGTH } from '../../core/classes/limits';
import { call } from '../api/client';
import { Button, ButtonLink } from '../ui/button';
import { Field, Form, Row } from '../ui/form';
import { Interlude } from '../ui/interlude';
import styles from '../ui/page.module.css';
import { useAction } from '../ui/use-action';
import { useWords } from '../words/use-words';

const secret = (): string => location.hash.slice(1);

/** Where an invitation leads. Opening it uses nothing up, so a mail scanner may. */
export function Welcome(): ReactNode {
  const words = useWords().instructor;
  const [invited, setInvited] = useState<{ email: string } | Error>();
  const { run, busy, failure } = useAction();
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
  const accept = (password: string): void =>
    run(() =>
      call('POST /instructor/invitation/accept', {}, { secret: secret(), password }).then(() =>
        location.replace('/instructor'),
      ),
    );
  return (
    <div className={clsx(styles.page, styles.narrow)}>
      <h1>{words.welcome.title}</h1>
      <Form onSend={(field) => accept(field('password'))}>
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
        {failure}
        <Row>
          <Button type="submit" look="primary" aria-busy={busy}>
            {words.welcome.button}
          </Button>
        </Row>
      </Form>
    </div>
  );
}
