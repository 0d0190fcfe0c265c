import { X } from 'lucide-react';
import type { ReactNode } from 'react';
import { useWords } from '../words/use-words';
import { type Appearance, IconButton } from './button';

export function Dismiss(button: Appearance & { onClick: () => void }): ReactNode {
  return <IconButton icon={X} label={useWords().site.dismiss} {...button} />;
}
