import { sortBy, sumBy } from 'es-toolkit';
import { type Bundle, scriptOf } from '../../core/lesson/bundle';
import type { Facts } from '../../core/lesson/facts';
import type { Lesson, Step } from '../../core/lesson/schema';
import { quoted } from '../../core/lesson/views';
import { translate } from '../../core/messages/catalogs';
import { msg } from '../../core/messages/message';
import { isRule } from '../../core/rules/ids';
import {
  BREAK_MINUTES,
  type Debrief,
  hasFailed,
  type Moment,
  type StepDebrief,
  type Totals,
} from '../../core/workbench/debrief';
import { solutionView } from '../../core/workbench/solution-view';
import type { Happening } from '../../core/attempt/journal';
import { type History, type JournalEntry, KEPT } from '../store/journal-store';

type Progress = History['steps'][number];
type Entry = Omit<JournalEntry, 'at'> & { at?: Date };

/** What a step's progress shows to have happened, but the journal does not tell. */
function untold(
  { stepId, hints, solutionShown, skipped, passedAt }: Progress,
  journal: JournalEntry[],
): Entry[] {
  const told = journal.filter((entry) => entry.stepId === stepId).map(({ happening }) => happening);
  const lacks = (kind: Happening['kind']): boolean => told.every((happening) => happening.kind !== kind);
  const entries: Entry[] = hints
    .filter((id) => !told.some((happening) => happening.kind === 'hint' && happening.id === id))
    .map((id) => ({ stepId, happening: { kind: 'hint', id } }));
  if (solutionShown && lacks('solution'))
    entries.push({ stepId, happening: { kind: 'solution', applied: false } });
  if (skipped && lacks('skip')) entries.push({ stepId, happening: { kind: 'skip' } });
  if (passedAt && lacks('pass')) entries.push({ stepId, at: passedAt, happening: { kind: 'pass' } });
  return entries;
}

/** The journal, after what it lacks. */
export function entriesOf({ steps, journal }: History): Entry[] {
  return [...steps.flatMap((progress) => untold(progress, journal)), ...journal];
}

/** The time up to each entry is spent on that entry's step. */
export function timeByStep(start: Date, entries: Entry[]): Map<string | null, number> {
  const spent = new Map<string | null, number>();
  const timed = entries.flatMap(({ at, ...entry }) => (at ? [{ ...entry, time: at.getTime() }] : []));
  let last = start.getTime();
  for (const { stepId, happening, time } of sortBy(timed, ['time'])) {
    const gap = Math.max(0, time - last);
    if (happening.kind !== 'arrival' && gap <= BREAK_MINUTES * 60_000)
      spent.set(stepId, (spent.get(stepId) ?? 0) + gap);
    last = time;
  }
  return spent;
}

/** A live preview may have removed what an entry names, and its id then stands in. */
function momentOf({ at: time, happening }: Entry, lesson: Lesson, step: Step, facts: Facts): Moment | [] {
  const at = time?.toISOString();
  const named = <Part extends { id: string }>(
    parts: Part[],
    id: string,
    text: (part: Part) => string,
  ): string => {
    const part = parts.find((candidate) => candidate.id === id);
    return part ? quoted(text(part), facts) : id;
  };
  switch (happening.kind) {
    case 'arrival':
    case 'departure':
      return [];
    case 'command':
      return { ...happening, at: time && new Date(time.getTime() - happening.durationMs).toISOString() };
    case 'hint':
      return { at, kind: 'hint', text: named(step.hints, happening.id, ({ text }) => text) };
    case 'damage':
      return {
        at,
        kind: 'damage',
        messages: happening.guards.map((id) =>
          isRule(id)
            ? translate(msg(`rule.${id}`), [lesson.language])
            : named(lesson.guards, id, ({ message }) => message),
        ),
      };
    case 'rewind':
      if (happening.undo) return { at, kind: 'undo' };
      return { at, kind: 'rewind', to: named(lesson.steps, happening.to, ({ title }) => title) };
    default:
      return { at, ...happening };
  }
}

function totalsOf(steps: StepDebrief[]): Totals {
  const moments = steps.flatMap((step) => step.moments);
  const count = (kind: Moment['kind']): number => moments.filter((moment) => moment.kind === kind).length;
  return {
    spentMs: sumBy(steps, ({ spentMs }) => spentMs),
    commands: count('command'),
    failures: moments.filter(hasFailed).length,
    hints: count('hint'),
    solutions: steps.filter((step) => step.moments.some(({ kind }) => kind === 'solution')).length,
    skips: count('skip'),
    rewinds: count('rewind'),
    damage: sumBy(moments, (moment) => (moment.kind === 'damage' ? moment.messages.length : 0)),
  };
}

/** An undo, or a rewind from the end of the lesson, is told in the step that it went to. */
function stepIdOf({ stepId, happening }: Entry): string | null {
  return happening.kind === 'rewind' && (happening.undo || stepId === null) ? happening.to : stepId;
}

function outcomeOf(progress: Progress | undefined, finished: boolean): StepDebrief['outcome'] {
  if (progress?.skipped) return 'skipped';
  if (!finished && !progress?.passedAt) return 'open';
  return progress?.ahead ? 'ahead' : 'passed';
}

export function withoutSolutions(debrief: Debrief): Debrief {
  const steps = debrief.steps.map((step) => ({ ...step, solution: '', replies: undefined }));
  return { ...debrief, steps, solutionsHidden: true };
}

/** `bundle` is in the reader's language. */
export function debriefOf(bundle: Bundle, facts: Facts, history: History, finished = true): Debrief {
  const { lesson } = bundle;
  const { createdAt, finishedAt, journal } = history;
  const entries = entriesOf(history);
  const spent = timeByStep(createdAt, entries);
  const steps = lesson.steps.map((step): StepDebrief => {
    const progress = history.steps.find(({ stepId }) => stepId === step.id);
    const moments = entries
      .filter((entry) => stepIdOf(entry) === step.id)
      .flatMap((entry) => momentOf(entry, lesson, step, facts));
    const { commands, replies } = solutionView(step, scriptOf(bundle, step.solution), facts);
    return {
      id: step.id,
      title: quoted(step.title, facts),
      outcome: outcomeOf(progress, finished),
      spentMs: spent.get(step.id) ?? 0,
      moments: sortBy(moments, [({ at }) => at ?? '']),
      solution: commands,
      replies,
    };
  });
  const totals = totalsOf(steps);
  const partial = entries.length > journal.length || totals.commands >= KEPT.commands;
  return {
    startedAt: createdAt.toISOString(),
    finishedAt: (finishedAt ?? journal.at(-1)?.at ?? createdAt).toISOString(),
    journal: journal.length === 0 ? 'none' : partial ? 'partial' : 'whole',
    totals,
    steps,
  };
}
