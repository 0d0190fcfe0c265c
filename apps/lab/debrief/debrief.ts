import { sortBy } from 'es-toolkit';
import {
  entriesOf,
  type Entry,
  type History,
  recordOf,
  resultOf,
  type StepRecord,
} from '../../core/attempt/record';
import { type AttemptState, progressIn } from '../../core/attempt/state';
import { type Bundle, scriptOf } from '../../core/lesson/bundle';
import type { Facts } from '../../core/fields/facts';
import type { Lesson, Step } from '../../core/lesson/schema';
import { quoted } from '../../core/lesson/views';
import { translate } from '../../core/messages/catalogs';
import { msg } from '../../core/messages/message';
import { isRule } from '../../core/lesson/rule-ids';
import {
  type Debrief,
  hasFailed,
  type Moment,
  type StepDebrief,
  type Totals,
} from '../../core/workbench/debrief';
import { solutionView } from '../../core/workbench/solution-view';
import { KEPT } from '../store/journal-store';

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

function totalsOf(steps: StepDebrief[], records: StepRecord[]): Totals {
  const moments = steps.flatMap((step) => step.moments);
  const count = (kind: Moment['kind']): number => moments.filter((moment) => moment.kind === kind).length;
  const { spentMs, hints, damage, skipped } = resultOf(records);
  return {
    spentMs,
    commands: count('command'),
    failures: moments.filter(hasFailed).length,
    hints,
    solutions: records.filter(({ helped, outcome }) => helped && outcome !== 'skipped').length,
    skips: skipped,
    rewinds: count('rewind'),
    damage,
  };
}

/** An undo, or a rewind from the end of the lesson, is told in the step that it went to. */
function stepIdOf({ stepId, happening }: Entry): string | null {
  return happening.kind === 'rewind' && (happening.undo || stepId === null) ? happening.to : stepId;
}

function outcomeOf(
  record: StepRecord | undefined,
  ahead: boolean,
  finished: boolean,
): StepDebrief['outcome'] {
  // A live preview can put a new step among those that are behind.
  const outcome = record?.outcome ?? (finished ? 'alone' : 'open');
  return outcome === 'alone' ? (ahead ? 'ahead' : 'passed') : outcome;
}

/** Whether its last pass was of an applied solution that no undo or rewind took back. */
function wasApplied(entries: Entry[], stepId: string): boolean {
  const upToPass = entries.slice(
    0,
    entries.findLastIndex((entry) => entry.stepId === stepId && entry.happening.kind === 'pass') + 1,
  );
  const last = upToPass.findLast(
    ({ happening, ...entry }) =>
      happening.kind === 'rewind' ||
      (entry.stepId === stepId && happening.kind === 'solution' && happening.applied),
  );
  return last?.happening.kind === 'solution';
}

export function withoutSolutions(debrief: Debrief): Debrief {
  const steps = debrief.steps.map((step) => ({ ...step, solution: '', replies: undefined }));
  return { ...debrief, steps, solutionsHidden: true };
}

/** `bundle` is in the reader's language. */
export function debriefOf(
  bundle: Bundle,
  { facts, finishedAt }: Pick<AttemptState, 'facts' | 'finishedAt'>,
  history: History,
  now = new Date(),
): Debrief {
  const { lesson } = bundle;
  const { createdAt, journal } = history;
  const entries = entriesOf(history);
  const record = recordOf([history], now);
  const steps = lesson.steps.map((step): StepDebrief => {
    const moments = entries
      .filter((entry) => stepIdOf(entry) === step.id)
      .flatMap((entry) => momentOf(entry, lesson, step, facts));
    const { commands, replies } = solutionView(step, scriptOf(bundle, step.solution), facts);
    return {
      id: step.id,
      title: quoted(step.title, facts),
      outcome: outcomeOf(record.get(step.id), progressIn(history, step.id).ahead, history.stepId === null),
      applied: wasApplied(entries, step.id) || undefined,
      spentMs: record.get(step.id)?.spentMs ?? 0,
      moments: sortBy(moments, [({ at }) => at ?? '']),
      solution: commands,
      replies,
    };
  });
  const totals = totalsOf(
    steps,
    lesson.steps.flatMap(({ id }) => record.get(id) ?? []),
  );
  const partial =
    entries.length > entriesOf({ ...history, steps: {} }).length || totals.commands >= KEPT.commands;
  return {
    startedAt: createdAt.toISOString(),
    finishedAt: (finishedAt ?? journal.at(-1)?.at ?? createdAt).toISOString(),
    journal: journal.length === 0 ? 'none' : partial ? 'partial' : 'whole',
    totals,
    steps,
  };
}
