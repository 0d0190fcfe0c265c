'use client';

import { LoaderCircle, Trash2, Unlink } from 'lucide-react';
import type { ReactNode } from 'react';
import { call } from '../api/client';
import { Awaited } from '../ui/awaited';
import { useReply } from '../ui/use-reply';
import { ConfirmButton } from '../ui/confirm-button';
import { Note } from '../ui/note';
import { Trail } from '../site/trail';
import { useWords } from '../words/use-words';
import { AttemptList } from './attempt-list';
import { leaveForgotten } from '../api/forget';
import { LinkOffer } from './link-offer';
import { PrivateLink } from './private-link';
import { useAction } from '../ui/use-action';
import styles from './your-data.module.css';
import { Row } from '../ui/form';

function Erasure(): ReactNode {
  const words = useWords().yourData.erase;
  const { run, busy, failure } = useAction();
  const erase = (): Promise<void> => call('DELETE /learner', {}).then(() => leaveForgotten('deleted'));
  return (
    <section>
      <h2>{words.title}</h2>
      <p>{words.text}</p>
      <Row>
        <ConfirmButton look="danger" ask={words.ask} onConfirm={() => run(erase)}>
          {busy ? <LoaderCircle className="spin" /> : <Trash2 />}
          {words.button}
        </ConfirmButton>
      </Row>
      {failure}
    </section>
  );
}

export function YourDataPage({ deleted, revoked }: { deleted: boolean; revoked: boolean }): ReactNode {
  const { yourData: words, link } = useWords();
  const reply = useReply('GET /learner', { lang: useWords().locale });
  const { value: data } = reply;
  return (
    <article className={styles.page}>
      <header>
        <Trail here={words.eyebrow} />
        <h1 className="page-title">{words.title}</h1>
        <p className={styles.lead}>{words.lead}</p>
        {deleted && data?.attempts.length === 0 && !data.linkMadeAt && (
          <Note tone="good" role="status">
            {words.erase.done}
          </Note>
        )}
        {revoked && data?.attempts.length === 0 && (
          <Note tone="caution" role="status" icon={<Unlink />}>
            {link.shutOut}
          </Note>
        )}
      </header>
      <LinkOffer />
      <section>
        <h2>{words.stored.title}</h2>
        <ul className={styles.stored}>
          {Object.values(words.stored.items).map((item) => (
            <li key={item}>{item}</li>
          ))}
        </ul>
        {data && (
          <p>{data.keepDays ? words.stored.keptFor({ days: data.keepDays }) : words.stored.keptForEver}</p>
        )}
      </section>
      <section>
        <h2>{words.attempts.title}</h2>
        {data ? <AttemptList attempts={data.attempts} /> : <Awaited reply={reply} />}
      </section>
      <section>
        <h2>{link.title}</h2>
        <p>{link.text}</p>
        {data && <PrivateLink madeAt={data.linkMadeAt} shared={data.shared} />}
      </section>
      <Erasure />
    </article>
  );
}
