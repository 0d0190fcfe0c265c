import { QrCode } from 'lucide-react';
import { QRCodeSVG } from 'qrcode.react';
import { type ReactNode, useState } from 'react';
import type { Board } from '../../../core/classes/board';
import { spacedCode } from '../../../core/classes/code';
import { CopyButton } from '../../ui/copy-button';
import { Button } from '../../ui/button';
import { Note } from '../../ui/note';
import { useWords } from '../../words/use-words';
import { withNodes } from '../../words/with-nodes';
import styles from './board.module.css';
import { Sheet } from './sheet';

const THIS_COMPUTER = /^(localhost|127\.[\d.]+|\[::1\])$/;

export function Invitation({
  board: { class: taught, origin = location.origin },
}: {
  board: Board;
}): ReactNode {
  const { invitation: words, joined } = useWords().instructor;
  const [shown, setShown] = useState(false);
  const code = spacedCode(taught.code);
  const link = `${origin}/join/${code}`;
  const { host, hostname } = new URL(origin);
  return (
    <>
      <Button look={taught.memberCount === 0 ? 'primary' : 'plain'} onClick={() => setShown(true)}>
        <QrCode />
        {words.show({ code })}
      </Button>
      <CopyButton text={link} label={words.copy} />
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
