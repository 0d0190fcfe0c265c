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

const LOOKS: Record<Moment['kind'] | 'failed', { Icon: LucideIcon; tone?: string }> = {
  command: { Icon: Terminal },
  failed: { Icon: X, tone: 'harm' },
  hint: { Icon: Lightbulb, tone: 'caution' },
  solution: { Icon: Eye, tone: 'caution' },
  damage: { Icon: Flame, tone: 'harm' },
  pass: { Icon: Check, tone: 'good' },
  skip: { Icon: SkipForward, tone: 'neutral' },
  rewind: { Icon: RotateCcw, tone: 'neutral' },
  undo: { Icon: Undo2, tone: 'neutral' },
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
      <ol className={styles.moments}>
        {moments.map((moment, index) => {
          const kind = hasFailed(moment) ? 'failed' : moment.kind;
          const { Icon, tone } = LOOKS[kind];
          return (
            <li key={index} data-moment={kind} data-tone={tone}>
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
