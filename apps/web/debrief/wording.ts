/** The phrases that the page and the post-mortem share. */
import {
  BREAK_MINUTES,
  type Debrief,
  hasFailed,
  type Moment,
  type Totals,
} from '../../core/workbench/debrief';
import type { Changes } from '../../core/workbench/solution';
import type { Words } from '../words/words';

export function duration(ms: number, locale: string): string {
  const amount = (value: number, unit: string): string =>
    new Intl.NumberFormat(locale, { style: 'unit', unit, maximumFractionDigits: 1 }).format(value);
  if (ms < 10_000) return amount(ms && Math.max(0.1, ms / 1000), 'second');
  const seconds = Math.round(ms / 1000);
  const parts = [
    [Math.floor(seconds / 3600), 'hour'],
    [Math.floor(seconds / 60) % 60, 'minute'],
    [seconds < 3600 ? seconds % 60 : 0, 'second'],
  ] as const;
  return parts.flatMap(([value, unit]) => (value ? amount(value, unit) : [])).join(' ');
}

export function dateAndTime(at: string, locale: string): string {
  return new Date(at).toLocaleString(locale, { dateStyle: 'medium', timeStyle: 'short' });
}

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

/** What a diff of files leaves unsaid. */
export function remarkOn({ files, state }: Changes, { debrief: words }: Words): string | undefined {
  if (files.length === 0) return state ? words.onlyState : words.noChanges;
  return state ? words.alsoState : undefined;
}
