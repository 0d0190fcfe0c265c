import copy from 'copy-to-clipboard';
import { Check, Copy } from 'lucide-react';
import type { ReactNode } from 'react';
import { useWords } from '../words/use-words';
import { type Appearance, Button } from './button';
import { useBrief } from './use-brief';

const COPIED_MS = 2000;

/** A quiet one shows only its icon. */
type Props = Appearance & { text: string; label?: string; onTried?: (done: boolean) => void };

export function CopyButton({ text, label, onTried, ...button }: Props): ReactNode {
  const words = useWords().code;
  const [copied, setCopied] = useBrief<boolean>(COPIED_MS);
  const isBare = button.look === 'quiet';
  async function onClick(): Promise<void> {
    const done = await copy(text, { format: 'text/plain' });
    setCopied(done);
    onTried?.(done);
  }
  return (
    <Button {...button} title={isBare ? words.copy : undefined} onClick={() => void onClick()}>
      {copied ? <Check /> : <Copy />}
      <span className={isBare ? 'visually-hidden' : undefined} aria-live="polite">
        {copied ? words.copied : (label ?? words.copy)}
      </span>
    </Button>
  );
}
