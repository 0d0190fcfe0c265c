import {
  Check,
  Eye,
  Flame,
  Lightbulb,
  type LucideIcon,
  RotateCcw,
  SkipForward,
  Terminal,
  Undo2,
  X,
} from 'lucide-react';
import type { ReactNode } from 'react';
import { hasFailed, type Moment } from '../../core/workbench/debrief';
import { InlineMarkdown, Markdown } from '../markdown/markdown';
import { useWords } from '../words/use-words';
import styles from './timeline.module.css';
import { captionOf } from './wording';

/** A longer one starts folded, so that the fixes stay in reach. */
const LONGEST_OPEN = 40;

const ICONS: Record<Moment['kind'] | 'failed', LucideIcon> = {
  command: Terminal,
  failed: X,
  hint: Lightbulb,
  solution: Eye,
  damage: Flame,
  pass: Check,
  skip: SkipForward,
  rewind: RotateCcw,
  undo: Undo2,
};

function Told({ moment }: { moment: Moment }): ReactNode {
  const caption = captionOf(moment, useWords());
  if (moment.kind === 'command') {
    return (
      <div className={styles.command}>
        <code translate="no">{moment.command}</code>
        <span>{caption}</span>
      </div>
    );
  }
  return (
    <div className={styles.event}>
      <strong>{caption}</strong>
      {moment.kind === 'hint' && <Markdown text={moment.text} />}
      {moment.kind === 'damage' &&
        moment.messages.map((message, index) => (
          <p key={index}>
            <InlineMarkdown text={message} />
          </p>
        ))}
    </div>
  );
}

export function Timeline({
  moments,
  clock,
}: {
  moments: Moment[];
  clock: (at: string) => string;
}): ReactNode {
  const words = useWords().debrief;
  if (moments.length === 0) return null;
  return (
    <details className={styles.timeline} open={moments.length <= LONGEST_OPEN}>
      <summary className="eyebrow">
        {words.timeline} ({moments.length})
      </summary>
      <ol>
        {moments.map((moment, index) => {
          const kind = hasFailed(moment) ? 'failed' : moment.kind;
          const Icon = ICONS[kind];
          return (
            <li key={index} data-moment={kind}>
              {moment.at ? <time dateTime={moment.at}>{clock(moment.at)}</time> : <span />}
              <Icon />
              <Told moment={moment} />
            </li>
          );
        })}
      </ol>
    </details>
  );
}
