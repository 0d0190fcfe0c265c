import type { ReactNode } from 'react';
import { useWords } from '../words/use-words';
import { Button } from './button';

export function Retry({ onClick }: { onClick: () => void }): ReactNode {
  return (
    <Button size="small" onClick={onClick}>
      {useWords().site.retry}
    </Button>
  );
}
