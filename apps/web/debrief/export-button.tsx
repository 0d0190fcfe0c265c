import { FileText, LoaderCircle } from 'lucide-react';
import { type ReactNode, useEffect, useRef, useState } from 'react';
import { Button } from '../ui/button';
import { useWords } from '../words/use-words';
import { postMortem, type Report } from './post-mortem';
import { saveFile } from '../api/save-file';

type Content = Omit<Report, 'origin'>;

function save(content: Content): void {
  const text = postMortem({ ...content, origin: location.origin });
  saveFile(`${content.lesson.slug}-post-mortem.md`, new Blob([text], { type: 'text/markdown' }));
}

/** A click while the diffs are on their way is honoured when they have come, or failed. */
export function ExportButton({ content, settled }: { content: Content; settled: boolean }): ReactNode {
  const words = useWords().debrief;
  const [clicks, setClicks] = useState(0);
  const honoured = useRef(0);
  useEffect(() => {
    if (!settled || honoured.current === clicks) return;
    honoured.current = clicks;
    save(content);
  }, [clicks, settled, content]);
  const waiting = clicks > 0 && !settled;
  return (
    <Button look="primary" aria-live="polite" onClick={() => setClicks(clicks + 1)}>
      {waiting ? <LoaderCircle className="spin" /> : <FileText />}
      {waiting ? words.exportWaits : words.export}
    </Button>
  );
}
