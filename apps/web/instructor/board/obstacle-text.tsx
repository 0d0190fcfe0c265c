import type { ReactNode } from 'react';
import type { Obstacle } from '../../../core/classes/board';
import { InlineMarkdown } from '../../markdown/markdown';
import { useWords } from '../../words/use-words';

export function ObstacleText({ obstacle: { kind, text } }: { obstacle: Obstacle }): ReactNode {
  const words = useWords().instructor.obstacle;
  return (
    <span>
      <b>{words[kind]}</b> {kind === 'error' ? <code>{text}</code> : <InlineMarkdown text={text} />}
    </span>
  );
}
