import copy from 'copy-to-clipboard';
import { Check, Copy, QrCode } from 'lucide-react';
import { QRCodeSVG } from 'qrcode.react';
import { type ReactNode, useState } from 'react';
import type { Board } from '../../../core/classes/board';
import { spacedCode } from '../../../core/classes/code';
import { useBrief } from '../../ui/use-brief';
import { Button } from '../../ui/button';
import { Note } from '../../ui/note';
import { useWords } from '../../words/use-words';
import { withNodes } from '../../words/with-nodes';
import styles from './board.module.css';
import { Sheet } from './sheet';

const COPIED_MS = 2000;
const THIS_COMPUTER = /^(localhost|127\.[\d.]+|\[::1\])$/;

export function Invitation({
  board: { class: taught, origin = location.origin },
}: {
  board: Board;
}): ReactNode {
  const { invitation: words, joined } = useWords().instructor;
  const [shown, setShown] = useState(false);
  const [copied, setCopied] = useBrief<boolean>(COPIED_MS);
  const code = spacedCode(taught.code);
  const link = `${origin}/join/${code}`;
  const { host, hostname } = new URL(origin);
  return (
    <>
      <Button look={taught.memberCount === 0 ? 'primary' : 'plain'} onClick={() => setShown(true)}>
        <QrCode />
        {words.show({ code })}
      </Button>
      <Button aria-live="polite" onClick={() => void copy(link, { format: 'text/plain' }).then(setCopied)}>
        {copied ? <Check /> : <Copy />}
        {copied ? words.copied : words.copy}
      </Button>
      {shown && (
        <Sheet title={words.title({ name: taught.name })} rem={64} onClose={() => setShown(false)}>
          <div className={styles.invitation}>
            <QRCodeSVG value={link} marginSize={4} title={link} />
            <div>
              {withNodes(words.goTo, { address: <b>{host}/join</b> })}
              <strong>{code}</strong>
              {joined({ count: taught.memberCount, size: taught.size })}
            </div>
          </div>
          <a href={link} target="_blank" rel="noreferrer">
            {link}
          </a>
          {THIS_COMPUTER.test(hostname) && (
            <Note tone="caution">
              {withNodes(words.local, { host: <code>--host 0.0.0.0</code>, url: <code>--url</code> })}
            </Note>
          )}
        </Sheet>
      )}
    </>
  );
}
