import { stepsBefore } from '../../core/lesson/bundle';
import type { Step } from '../../core/lesson/schema';
import { goalOf, lessonView, quoted } from '../../core/lesson/views';
import type { AttemptView, SandboxView, StepView } from '../../core/views';
import type { Attempt } from './attempt';
import { closedHints } from './hints';

function sandboxView(attempt: Attempt): SandboxView {
  const { status, failure } = attempt.record;
  if (status === 'failed') return { state: status, reason: failure ?? '' };
  if (status !== 'starting' && status !== 'ready') return { state: status };
  if (status === 'ready' && attempt.site)
    return { state: status, id: attempt.site.sandbox.id, expiresInMs: attempt.expiresInMs };
  return { state: 'starting', stage: attempt.around.preparing() ?? attempt.stage };
}

/** A hint, a success line or a right answer leaves the server only once it has been earned. */
function stepView(attempt: Attempt, step: Step, state: StepView['state']): StepView {
  const say = (text: string): string => quoted(text, attempt.record.facts);
  const { hints, replies, ahead } = attempt.stepRecord(step.id);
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
  };
}

export function attemptView(attempt: Attempt): AttemptView {
  const { record, bundle, revision, checking, verdict } = attempt;
  const current = stepsBefore(bundle.lesson, record.stepId).length;
  return {
    id: record.id,
    revision,
    lesson: lessonView(bundle, attempt.around.idleMinutes, record.facts),
    sandbox: sandboxView(attempt),
    steps: bundle.lesson.steps.map((step, index) =>
      stepView(attempt, step, index < current ? 'passed' : index === current ? 'current' : 'ahead'),
    ),
    finished: record.stepId === null,
    checking,
    verdict,
    notice: record.notice ?? undefined,
  };
}
