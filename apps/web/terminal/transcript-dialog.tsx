import { type ReactNode, useEffect, useId, useRef } from 'react';
import type { Place, Transcript } from '../../core/terminal/messages';
import { Button } from '../ui/button';
import { useWords } from '../words/use-words';
import { placeName } from './place-name';
import styles from './transcript-dialog.module.css';

interface Props {
  transcript: Transcript;
  onOpenFile: (place: Place) => void;
  onClose: () => void;
}

/** A screen reader would name each piece of the frame around Terraform's errors. */
const FRAME = /^[╷│╵] ?|^─+$/gm;

/** A command's output as ordinary text, since xterm.js announces no more than 20 rows of it. */
export function TranscriptDialog({ transcript, onOpenFile, onClose }: Props): ReactNode {
  const words = useWords().terminalBar;
  const dialog = useRef<HTMLDialogElement>(null);
  const id = useId();
  const { command, running, exitCode, cut, places } = transcript;
  const output = transcript.output.replace(FRAME, '').replace(/^\n+/, '').trimEnd();
  const outcome = running ? words.running : exitCode !== undefined && words.status({ code: exitCode });
  const notes = [outcome, cut && words.cut, !output && words.silent];

  useEffect(() => dialog.current?.showModal(), []);

  return (
    <dialog
      ref={dialog}
      className={styles.dialog}
      aria-labelledby={`${id}-title`}
      aria-describedby={`${id}-about`}
      onClose={onClose}
    >
      <h2 id={`${id}-title`}>{words.transcript}</h2>
      <div id={`${id}-about`}>
        {command && <code translate="no">{command}</code>}
        <p>{notes.filter(Boolean).join(' ')}</p>
      </div>
      {output && (
        <pre role="region" aria-label={words.output} tabIndex={0} translate="no">
          {output}
        </pre>
      )}
      <footer>
        {places.length > 0 && (
          <div role="group" aria-labelledby={`${id}-places`}>
            <span id={`${id}-places`}>{words.places}</span>
            {places.map((place, index) => (
              <Button
                key={index}
                size="small"
                onClick={() => {
                  dialog.current?.close();
                  onOpenFile(place);
                }}
              >
                {placeName(place)}
              </Button>
            ))}
          </div>
        )}
        <Button onClick={() => dialog.current?.close()}>{words.close}</Button>
      </footer>
    </dialog>
  );
}
