import { scriptOf, stepsBefore } from '../../core/lesson/bundle';
import { forReader } from '../../core/lesson/languages';
import { reworded } from '../../core/lesson/reworded';
import type { Step } from '../../core/lesson/schema';
import { goalOf, quoted } from '../../core/lesson/views';
import { translate } from '../../core/messages/catalogs';
import { msg, type Text } from '../../core/messages/message';
import { shownVerdict } from '../../core/messages/shown';
import { fromStored } from '../../core/messages/stored';
import type { AttemptView, SandboxView, StepView } from '../../core/views';
import { solutionView } from '../../core/workbench/solution-view';
import { isReason } from '../admission/reasons';
import { outages } from '../host/outages';
import { lessonFor } from '../lessons/catalog-views';
import type { Attempt } from './attempt';
import { heldViews } from './held-views';
import { closedHints, solutionIsOpen } from '../running/hints';

function sandboxView(attempt: Attempt, languages: string[]): SandboxView {
  const say = (text: Text): string => translate(text, languages);
  const { status, failure, notice } = attempt.record;
  const { admission, preparing } = attempt.around;
  if (status === 'failed') return { state: status, reason: say(fromStored(failure ?? '')) };
  if (status !== 'starting' && status !== 'ready')
    return { state: status, reason: isReason(notice) ? say(fromStored(notice)) : undefined };
  if (status === 'ready' && attempt.site) {
    const final = attempt.lifeLeftMs <= attempt.idleLeftMs || undefined;
    return { state: status, id: attempt.site.sandbox.id, expiresInMs: attempt.expiresInMs, final };
  }
  const queue = admission?.queueView(attempt) ?? attempt.roomWait.place;
  if (queue)
    return {
      state: 'starting',
      stage: say(msg('stage.queued', { count: queue.position })),
      queue,
    };
  const stage = admission?.isWaiting(attempt) ? msg('stage.savingOther') : attempt.stage;
  return { state: 'starting', stage: say(preparing() ?? stage) };
}

/** A hint, a solution, a success line or a right answer leaves the server only once it has been earned. */
function stepView(attempt: Attempt, step: Step, place: StepView['state']): StepView {
  const { facts, undoable } = attempt.record;
  const say = (text: string): string => quoted(text, facts);
  const { hints, replies, ahead, skipped, solutionShown } = attempt.stepRecord(step.id);
  const state = place === 'passed' && skipped ? 'skipped' : place;
  const closed = state === 'current' ? closedHints(attempt, step) : [];
  return {
    id: step.id,
    title: say(step.title),
    body: say(step.body),
    state,
    success: state === 'passed' && !ahead ? say(step.success) : undefined,
    passedAhead: state === 'passed' && ahead === true,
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
    solutionOffered: state === 'current' && !solutionShown && solutionIsOpen(attempt, step),
    solution:
      solutionShown && attempt.hasSolutions
        ? solutionView(step, scriptOf(attempt.bundle, step.solution), facts)
        : undefined,
    undoable: undoable.includes(step.id),
  };
}

function previewView({ bundle: { slug }, outdated, around: { catalog } }: Attempt): AttemptView['preview'] {
  const preview = catalog.preview(slug);
  return preview && { ...preview, outdated, removed: !catalog.get(slug) && preview.lessons.length === 0 };
}

/** `languages` are the reader's, best first. */
export function attemptView(attempt: Attempt, languages: string[] = []): AttemptView {
  const { record, bundle, revision, checking } = attempt;
  const { catalog, idleMinutes } = attempt.around;
  const { stepId, facts } = record;
  const { lesson } = forReader(bundle, languages);
  const current = stepsBefore(lesson, stepId).length;
  const { replies } = attempt.stepRecord(stepId ?? '');
  const verdict = attempt.verdict && {
    ...shownVerdict(reworded(attempt.verdict, { lesson, stepId, facts, replies }), languages),
    quiet: attempt.verdict.quiet,
  };
  const steps = lesson.steps.map((step, index) =>
    stepView(attempt, step, index < current ? 'passed' : index === current ? 'current' : 'ahead'),
  );
  const path = `/attempts/${record.id}`;
  return {
    id: record.id,
    revision,
    lesson: lessonFor(bundle, {
      catalog,
      idleMinutes,
      languages,
      facts,
      path,
      shownBeside: [steps, verdict],
      recap: attempt.hasSolutions || stepId === null,
    }),
    sandbox: sandboxView(attempt, languages),
    steps,
    finished: record.stepId === null,
    checking: translate(checking, languages),
    verdict,
    workRevision: attempt.workRevision,
    heldViews: heldViews(attempt),
    savedAt: attempt.savedAt?.toISOString(),
    notice: translate(outages.message ?? (record.notice ? fromStored(record.notice) : undefined), languages),
    trouble: attempt.site?.health.trouble,
    class: attempt.enrolment?.view,
    erased: attempt.erased || undefined,
    preview: previewView(attempt),
  };
}
