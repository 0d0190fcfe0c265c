import { Hourglass } from 'lucide-react';
import type { ReactNode } from 'react';
import { strings } from '../strings';
import { Note } from './note';

export function PreparingNote({ preparing }: { preparing?: string }): ReactNode {
  if (!preparing) return null;
  return (
    <Note tone="neutral" icon={<Hourglass />}>
      <strong>{preparing}</strong>
      {strings.site.preparing}
    </Note>
  );
}
