import { type ReactNode, useId } from 'react';
import type { Transcript } from '../../core/terminal/messages';
import { useWords } from '../words/use-words';
import styles from './transcript-dialog.module.css';
import { CloseButton, Dialog } from '../ui/dialog';
import { placeName } from '../attempt/place-link';
import { useAttemptContext } from '../attempt/context';

interface Props {
  transcript: Transcript;
  onClose: () => void;
}

/** A screen reader would name each piece of the frame around Terraform's errors. */
const FRAME = /^[╷│╵] ?|^─+$/gm;

/** A command's output as ordinary text, since xterm.js announces no more than 20 rows of it. */
export function TranscriptDialog({ transcript, onClose }: Props): ReactNode {
  const { terminalBar: words, site } = useWords();
  const { openFile } = useAttemptContext();
  const id = useId();
  const { command, running, exitCode, cut, places } = transcript;
  const output = transcript.output.replace(FRAME, '').replace(/^\n+/, '').trimEnd();
  const outcome = running ? words.running : exitCode !== undefined && words.status({ code: exitCode });
  const notes = [outcome, cut && words.cut, !output && words.silent];

  const about = (
    <>
      {command && <code translate="no">{command}</code>}
      <p>{notes.filter(Boolean).join(' ')}</p>
    </>
  );

  return (
    <Dialog className={styles.dialog} title={words.transcript} description={about} onClose={onClose}>
      {output && (
        <pre role="region" aria-label={words.output} tabIndex={0} translate="no">
          {output}
        </pre>
      )}
      <footer>
        {places.length > 0 && (
          <div role="group" aria-labelledby={id}>
            <span id={id}>{words.places}</span>
            {places.map((place, index) => (
              <CloseButton key={index} size="small" onClick={() => openFile(place)}>
                {placeName(place)}
              </CloseButton>
            ))}
          </div>
        )}
        <CloseButton>{site.close}</CloseButton>
      </footer>
    </Dialog>
  );
}
