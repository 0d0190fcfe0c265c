import { TriangleAlert } from 'lucide-react';
import { type ReactNode, useEffect, useState, useSyncExternalStore } from 'react';
import type { LinkPreview } from '../../core/your-data';
import { call } from '../api/client';
import { Button } from '../ui/button';
import { Note } from '../ui/note';
import { useWords } from '../words/use-words';
import { useAction } from '../ui/use-action';
import styles from './your-data.module.css';
import { Row } from '../ui/form';

function onHashChange(listener: () => void): () => void {
  addEventListener('hashchange', listener);
  return () => removeEventListener('hashchange', listener);
}

function Offer({ secret }: { secret: string }): ReactNode {
  const words = useWords().link.offer;
  const [{ preview, error }, setFound] = useState<{ preview?: LinkPreview; error?: string }>({});
  const { run, failure } = useAction();
  useEffect(() => {
    call('POST /learner/link/preview', {}, { secret }).then(
      (found) => setFound({ preview: found }),
      ({ message }: Error) => setFound({ error: message }),
    );
  }, [secret]);

  async function accept(): Promise<void> {
    await call('POST /learner/link/open', {}, { secret });
    // Replaced, so that going back does not show the secret.
    location.replace('/');
  }

  if (error)
    return (
      <Note tone="harm" role="alert" icon={<TriangleAlert />}>
        {error}
      </Note>
    );
  if (!preview) return null;
  if (preview.same)
    return (
      <Note tone="good" role="status">
        {words.same}
      </Note>
    );
  return (
    <section className={styles.offer}>
      <h2>{words.title}</h2>
      <p>{words.there({ count: preview.there })}</p>
      {preview.here > 0 && <p>{words.here({ count: preview.here })}</p>}
      <Note tone="caution">{words.caution}</Note>
      <Row>
        <Button look="primary" onClick={() => run(accept)}>
          {preview.here > 0 ? words.merge : words.accept}
        </Button>
        <Button onClick={() => location.replace('/your-data')}>{words.decline}</Button>
      </Row>
      {failure}
    </section>
  );
}

/** Asks what to do, when the page was opened by a private link. */
export function LinkOffer(): ReactNode {
  const hash = useSyncExternalStore(
    onHashChange,
    () => location.hash,
    () => '',
  );
  const secret = new URLSearchParams(hash.slice(1)).get('link');
  return secret === null ? null : <Offer key={secret} secret={secret} />;
}
