import clsx from 'clsx';
import { Link2 } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { call } from '../api/client';
import { dateAndTime } from '../words/time';
import { Button } from '../ui/button';
import { ConfirmButton } from '../ui/confirm-button';
import { CopyButton } from '../ui/copy-button';
import { useWords } from '../words/use-words';
import { useAction } from '../ui/use-action';
import form from '../ui/form.module.css';
import styles from './your-data.module.css';
import { Row } from '../ui/form';

function NewLink({ address }: { address: string }): ReactNode {
  const words = useWords().link;
  return (
    <>
      <Row>
        <input
          className={clsx(form.input, styles.address)}
          aria-label={words.address}
          value={address}
          readOnly
          autoFocus
          onFocus={({ target }) => target.select()}
        />
        <CopyButton look="primary" text={address} />
      </Row>
      <p className={styles.small}>{words.once}</p>
    </>
  );
}

export function PrivateLink(props: { madeAt?: string; shared?: true }): ReactNode {
  const { link: words, locale: language } = useWords();
  const [link, setLink] = useState<typeof props & { address?: string; revoked?: true }>(props);
  const { run, failure } = useAction();

  async function make(): Promise<void> {
    const { secret, origin } = await call('POST /learner/link', {});
    // A browser never sends the fragment, so the secret reaches no log.
    setLink({ address: `${origin ?? location.origin}/your-data#link=${secret}` });
  }
  async function revoke(): Promise<void> {
    await call('DELETE /learner/link', {});
    setLink({ revoked: true });
  }

  return (
    <>
      {link.address && <NewLink key={link.address} address={link.address} />}
      {link.madeAt && <p>{words.exists({ when: dateAndTime(link.madeAt, language) })}</p>}
      {link.shared && <p>{words.shared}</p>}
      {link.revoked && <p role="status">{words.revoked}</p>}
      <Row>
        {link.address || link.madeAt || link.shared ? (
          <>
            <ConfirmButton ask={{ ...words.replace, text: words.consequence }} onConfirm={() => run(make)}>
              {words.replace.confirm}
            </ConfirmButton>
            <ConfirmButton ask={{ ...words.revoke, text: words.consequence }} onConfirm={() => run(revoke)}>
              {words.revoke.confirm}
            </ConfirmButton>
          </>
        ) : (
          <Button autoFocus={link.revoked} onClick={() => run(make)}>
            <Link2 />
            {words.make}
          </Button>
        )}
      </Row>
      {failure}
    </>
  );
}
