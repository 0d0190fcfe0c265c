import { isReason } from '../../core/attempt/sandbox-handlers';
import { hasDebrief, progressIn } from '../../core/attempt/state';
import type { EnrolmentView } from '../../core/classes/member-views';
import { scriptOf, stepsBefore } from '../../core/lesson/bundle';
import { forReader } from '../../core/lesson/languages';
import { reworded } from '../../core/judge/reworded';
import type { Step } from '../../core/lesson/schema';
import { goalOf, quoted } from '../../core/lesson/views';
import { translate } from '../../core/messages/catalogs';
import { msg, type Text } from '../../core/messages/message';
import { shownVerdict } from '../../core/shown';
import type { AttemptView, SandboxView, StepView } from '../../core/views';
import { solutionView } from '../../core/workbench/solution-view';
import { outages } from '../host/outages';
import type { Catalog } from '../lessons/catalog';
import { lessonFor } from '../lessons/catalog-views';
import { closedHints, hintsAreUsedUp } from '../running/hints';
import type { Attempt } from './attempt';
import { heldViews } from './held-views';

export interface Viewing {
  catalog: Catalog;
  idleMinutes: number;
  /** The reader's, best first. */
  languages: string[];
  /** What the lab is still waiting for. */
  preparing?: Text;
  enrolment?: EnrolmentView;
}

function sandboxView(attempt: Attempt, { languages, preparing }: Viewing): SandboxView {
  const say = (text: Text): string => translate(text, languages);
  const { phase, notice } = attempt.state;
  if (phase.is === 'gone') return { state: 'ended' };
  if (phase.is === 'failed') return { state: 'failed', reason: say(phase.failure) };
  if (phase.is === 'stopped')
    return { state: phase.status, reason: notice && isReason(notice) ? say(notice) : undefined };
  if (phase.is === 'running') {
    const final = attempt.lifeLeftMs <= attempt.presence.leftMs || undefined;
    return { state: 'ready', id: phase.sandbox.id, expiresInMs: attempt.expiresInMs, final };
  }
  const queue = attempt.place;
  if (queue) return { state: 'starting', stage: say(msg('stage.queued', { count: queue.position })), queue };
  const stage = attempt.lease?.isGranted ? attempt.stage : msg('stage.savingOther');
  return { state: 'starting', stage: say(preparing ?? stage) };
}

/** A hint, a solution, a success line or a right answer leaves the server only once it has been earned. */
function stepView(attempt: Attempt, step: Step, place: StepView['state'], hasSolutions: boolean): StepView {
  const { facts, undoable } = attempt.state;
  const say = (text: string): string => quoted(text, facts);
  const { hints, replies, ahead, skipped, solutionShown } = progressIn(attempt.state, step.id);
  const state = place === 'passed' && skipped ? 'skipped' : place;
  const closed =
    state === 'current' ? closedHints(attempt.state, step, attempt.running?.rounds.shown.offeredHints) : [];
  return {
    id: step.id,
    title: say(step.title),
    body: say(step.body),
    state,
    success: state === 'passed' && !ahead ? say(step.success) : undefined,
    passedAhead: state === 'passed' && ahead,
    goals: step.checks.map((check) => ({ id: check.id, goal: say(goalOf(check)) })),
    questions: step.checks.flatMap(({ id, question }) => {
      if (!question) return [];
      const choices = question.choices?.map((choice) => ({ id: choice.id, text: say(choice.text) }));
      return [{ id, prompt: say(question.prompt), choices, reply: replies[id] }];
    }),
    hints: hints.flatMap((id) =>
      step.hints.filter((hint) => hint.id === id).map(({ text }) => ({ id, text: say(text) })),
    ),
    hintsLeft: closed.length,
    hintOffered: closed[0]?.when !== undefined,
    hintAbout: closed[0]?.when && say(closed[0].when),
    solutionOffered:
      state === 'current' && !solutionShown && hasSolutions && hintsAreUsedUp(attempt.state, step),
    solution:
      solutionShown && hasSolutions
        ? solutionView(step, scriptOf(attempt.bundle, step.solution), facts)
        : undefined,
    undoable: undoable.includes(step.id),
  };
}

function previewView(
  { bundle: { slug }, lessonVersion: { outdated } }: Attempt,
  catalog: Catalog,
): AttemptView['preview'] {
  const preview = catalog.preview(slug);
  return preview && { ...preview, outdated, removed: !catalog.loaded(slug) && preview.lessons.length === 0 };
}

export function attemptView(attempt: Attempt, viewing: Viewing): AttemptView {
  const { id, state, bundle, revision, running } = attempt;
  const { catalog, idleMinutes, languages, enrolment } = viewing;
  const { stepId, facts, phase } = state;
  const hasSolutions = enrolment?.solutions ?? true;
  const { lesson } = forReader(bundle, languages);
  const current = stepsBefore(lesson, stepId).length;
  const { replies } = progressIn(state, stepId ?? '');
  const shown = running?.rounds.shown;
  const verdict = shown?.verdict && {
    ...shownVerdict(reworded(shown.verdict, { lesson, stepId, facts, replies }), languages),
    quiet: shown.verdict.quiet,
  };
  const steps = lesson.steps.map((step, index) =>
    stepView(
      attempt,
      step,
      index < current ? 'passed' : index === current ? 'current' : 'ahead',
      hasSolutions,
    ),
  );
  const madeRoom = attempt.lease?.madeRoom ? msg('notice.madeRoom') : undefined;
  return {
    id,
    revision,
    lesson: lessonFor(bundle, {
      catalog,
      idleMinutes,
      languages,
      facts,
      path: `/attempts/${id}`,
      shownBeside: [steps, verdict],
      recap: hasSolutions || stepId === null,
    }),
    sandbox: sandboxView(attempt, viewing),
    steps,
    finished: stepId === null,
    hasDebrief: hasDebrief(state),
    checking: translate(shown?.checking, languages),
    verdict,
    workRevision: running?.workRevision ?? 0,
    heldViews: heldViews(attempt),
    savedAt: running?.autosave.savedAt?.toISOString(),
    notice: translate(outages.message ?? state.notice ?? madeRoom, languages),
    trouble: running?.lessonSandbox.health.trouble,
    class: enrolment,
    erased: (phase.is === 'gone' && phase.why === 'erased') || undefined,
    preview: previewView(attempt, catalog),
  };
}
