'use client';

import { Hourglass } from 'lucide-react';
import type { ReactNode } from 'react';
import { useWords } from '../words/use-words';
import { Note } from './note';

export function PreparingNote({ preparing }: { preparing?: string }): ReactNode {
  const words = useWords().site;
  if (!preparing) return null;
  return (
    <Note tone="neutral" icon={<Hourglass />}>
      <strong lang="en">{preparing}</strong>
      {words.preparing}
    </Note>
  );
}
