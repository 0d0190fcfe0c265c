import { Download, LoaderCircle } from 'lucide-react';
import type { ReactNode } from 'react';
import { download } from '../api/client';
import { type Appearance, Button } from '../ui/button';
import { useAction } from '../ui/use-action';
import { useWords } from '../words/use-words';

interface Props extends Appearance {
  attemptId: string;
  'aria-describedby'?: string;
}

/** Not a link: saved files take seconds to pack, and a link could show neither the wait nor a refusal. */
export function DownloadButton({ attemptId, ...button }: Props): ReactNode {
  const words = useWords().headerMenu;
  const { run, busy, failure } = useAction();
  return (
    <>
      <Button
        {...button}
        aria-busy={busy}
        onClick={() => run(() => download('GET /attempts/:id/download', { id: attemptId }))}
      >
        {busy ? <LoaderCircle className="spin" /> : <Download />}
        {words.download}
      </Button>
      {failure}
    </>
  );
}
