import { X } from 'lucide-react';
import type { ReactNode } from 'react';
import { useWords } from '../words/use-words';
import { Button } from './button';

export function Dismiss({ onClick }: { onClick: () => void }): ReactNode {
  const words = useWords().site;
  return (
    <Button look="quiet" size="small" aria-label={words.dismiss} onClick={onClick}>
      <X />
    </Button>
  );
}
