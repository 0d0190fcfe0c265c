'use client';

import { Check, FileDown, LoaderCircle } from 'lucide-react';
import { createContext, type ReactNode, use, useState } from 'react';
import { ApiFailure } from '../api/client';
import { useWords } from '../words/use-words';
import { Button } from '../ui/button';
import { ConfirmDialog } from '../ui/confirm-button';
import { useBrief } from '../ui/use-brief';

export interface ProjectFile {
  path: string;
  content: string;
}

/** Writes a file in the sandbox. Only the workbench has one. */
export const WriteContext = createContext<
  ((file: ProjectFile & { replace: boolean }) => Promise<unknown>) | undefined
>(undefined);

const WRITTEN_MS = 4000;

interface Props {
  file: ProjectFile;
  onRefusal: (reason?: string) => void;
}

export function WriteButton({ file, onRefusal }: Props): ReactNode {
  const words = useWords().code;
  const write = use(WriteContext);
  const [asking, setAsking] = useState(false);
  const [writing, setWriting] = useState(false);
  const [written, setWritten] = useBrief<boolean>(WRITTEN_MS);
  if (!write) return null;

  const send = (replace: boolean): void => {
    if (writing) return;
    setWriting(true);
    setWritten(false);
    onRefusal(undefined);
    write({ ...file, replace })
      .then(() => setWritten(true))
      .catch((failure: Error) => {
        if (failure instanceof ApiFailure && failure.code === 'file-differs') setAsking(true);
        else onRefusal(failure.message);
      })
      .finally(() => setWriting(false));
  };

  return (
    <>
      <Button size="small" onClick={() => send(false)}>
        {writing ? <LoaderCircle className="spin" /> : written ? <Check /> : <FileDown />}
        <span aria-live="polite">{written ? words.written : words.write}</span>
      </Button>
      {asking && (
        <ConfirmDialog
          ask={{ ...words.replace, title: words.replace.title({ path: file.path }) }}
          onConfirm={() => send(true)}
          onClose={() => setAsking(false)}
        />
      )}
    </>
  );
}
