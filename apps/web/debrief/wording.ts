/** The phrases that the page and the post-mortem share. */
import { BREAK_MINUTES } from '../../core/attempt/record';
import {
  type Debrief,
  hasFailed,
  type Moment,
  type StepDebrief,
  type Totals,
} from '../../core/workbench/debrief';
import type { Changes } from '../../core/workbench/solution';
import { dateAndTime, duration } from '../words/time';
import type { Words } from '../words/words';

/** Names the day too, when the attempt took more than one. */
export function clockOf({ startedAt, finishedAt }: Debrief, locale: string): (at: string) => string {
  const oneDay = new Date(startedAt).toDateString() === new Date(finishedAt).toDateString();
  const format = new Intl.DateTimeFormat(locale, {
    ...(!oneDay && { month: 'short', day: 'numeric' }),
    hour: '2-digit',
    minute: '2-digit',
    second: '2-digit',
    hourCycle: 'h23',
  });
  return (at) => format.format(new Date(at));
}

export function periodOf({ startedAt, finishedAt }: Debrief, { debrief: words, locale }: Words): string {
  return words.period({
    from: dateAndTime(startedAt, locale),
    to: dateAndTime(finishedAt, locale),
    minutes: BREAK_MINUTES,
  });
}

export interface Figure {
  name: keyof Totals;
  label: string;
  value: string;
}

const JOURNAL_ONLY: (keyof Totals)[] = ['commands', 'failures', 'rewinds', 'damage'];

/** Without those that were never recorded: they are unknown, not zero. */
export function figuresOf({ totals, journal }: Debrief, { debrief: words, locale }: Words): Figure[] {
  const labels = words.totals;
  return (Object.keys(labels) as (keyof Totals)[])
    .filter((name) => journal !== 'none' || !JOURNAL_ONLY.includes(name))
    .map((name) => ({
      name,
      label: labels[name],
      value: name === 'spentMs' ? duration(totals[name], locale) : String(totals[name]),
    }));
}

/** For a command, how it went; for anything else, what it was. */
export function captionOf(moment: Moment, { debrief: words, locale }: Words): string {
  switch (moment.kind) {
    case 'command': {
      const took = duration(moment.durationMs, locale);
      return hasFailed(moment)
        ? `${words.moment.failed({ status: Number(moment.exitCode) })} · ${took}`
        : took;
    }
    case 'solution':
      return moment.applied ? words.moment.applied : words.moment.solution;
    case 'rewind':
      return words.moment.rewind({ title: moment.to });
    default:
      return words.moment[moment.kind];
  }
}

/** Why a step has no fix of the learner's own. */
export function whyNoFix({ outcome, applied }: StepDebrief, { debrief: words }: Words): string | undefined {
  if (outcome === 'skipped') return words.skipped;
  return applied && words.applied;
}

/** What a diff of files leaves unsaid. */
export function remarkOn({ files, state }: Changes, { debrief: words }: Words): string | undefined {
  if (files.length === 0) return state ? words.onlyState : words.noChanges;
  return state ? words.alsoState : undefined;
}
