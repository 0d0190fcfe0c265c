'use client';

import { type ComponentProps, type ReactNode, useState } from 'react';
import { useWords } from '../words/use-words';
import { Button } from './button';
import { CloseButton, Dialog } from './dialog';

interface Asking {
  ask: { title: string; text: string; confirm: string };
  onConfirm: () => void;
}

export function ConfirmDialog({ ask, onConfirm, onClose }: Asking & { onClose: () => void }): ReactNode {
  const words = useWords().site;
  return (
    <Dialog title={ask.title} description={<p>{ask.text}</p>} onClose={onClose}>
      <footer>
        <CloseButton>{words.cancel}</CloseButton>
        <CloseButton look="primary" onClick={() => onConfirm()}>
          {ask.confirm}
        </CloseButton>
      </footer>
    </Dialog>
  );
}

export function ConfirmButton({
  ask,
  onConfirm,
  ...button
}: Asking & ComponentProps<typeof Button>): ReactNode {
  const [asking, setAsking] = useState(false);
  return (
    <>
      <Button {...button} aria-haspopup="dialog" onClick={() => setAsking(true)} />
      {asking && <ConfirmDialog ask={ask} onConfirm={onConfirm} onClose={() => setAsking(false)} />}
    </>
  );
}
