/** How an attempt takes on a newer version of its lesson, in a live preview. */
import { isEqual, mapValues } from 'es-toolkit';
import type { Bundle, Entry } from '../../core/lesson/bundle';
import type { Step } from '../../core/lesson/schema';
import type { Outdated } from '../../core/views';
import type { Attempt } from './attempt';

function entryOf({ scripts }: Bundle, { setup, remember }: Entry): unknown {
  const texts = [setup, ...Object.values(remember).map(({ script }) => script?.run)];
  return [remember, texts.map((path) => path && scripts[path])];
}

const idsOf = (steps: Step[]): string[] => steps.map(({ id }) => id);

function reachedSteps({ bundle: { lesson }, record }: Attempt): Step[] {
  const current = idsOf(lesson.steps).indexOf(record.stepId ?? '');
  return record.stepId === null ? lesson.steps : lesson.steps.slice(0, current + 1);
}

/** The same step if it is still there, or else the one after the last that was passed. */
export function placeIn(steps: string[], current: string | null, reached: string[]): string | null {
  if (current !== null && steps.includes(current)) return current;
  return steps[steps.findLastIndex((id) => reached.includes(id)) + 1] ?? null;
}

/** What has changed that a sandbox gets only at its start. */
function outdatedBy(attempt: Attempt, latest: Bundle): Outdated[] {
  const { began, enteredWith } = attempt;
  const setups = [
    [entryOf(began, began.lesson), entryOf(latest, latest.lesson)],
    ...latest.lesson.steps
      .filter(({ id }) => enteredWith.has(id))
      .map((step) => [enteredWith.get(step.id), entryOf(latest, step)]),
  ];
  const same: Record<Outdated, boolean> = {
    files: isEqual(began.files, latest.files),
    setup: setups.every(([before, now]) => isEqual(before, now)),
    sandbox: isEqual(began.lesson.sandbox, latest.lesson.sandbox),
  };
  return (Object.keys(same) as Outdated[]).filter((part) => !same[part]);
}

/** Checks must go on using the engine and the image that the sandbox was started with. */
function inSandboxOf({ lesson: { sandbox } }: Bundle, latest: Bundle): Bundle {
  return {
    ...latest,
    lesson: { ...latest.lesson, sandbox },
    translations: mapValues(latest.translations ?? {}, (lesson) => ({ ...lesson, sandbox })),
  };
}

export function revise(attempt: Attempt, latest: Bundle): Promise<void> {
  return attempt.exclusively(async () => {
    if (latest === attempt.followed) return;
    const { record, bundle, around, enteredWith } = attempt;
    const reached = reachedSteps(attempt);
    // Just loaded, an attempt has the version that it began with, which says little of later setups.
    for (const step of attempt.followed ? reached : []) {
      const entered = step.id !== record.stepId || record.entered;
      if (entered && !enteredWith.has(step.id)) enteredWith.set(step.id, entryOf(bundle, step));
    }
    const from = record.stepId;
    const passed = await around.store.passedSteps(record.id);
    const to = placeIn(idsOf(latest.lesson.steps), from, [...idsOf(reached), ...passed]);
    if (to !== from) {
      // A step that was only renamed has had its setup.
      const renamed = from !== null && !idsOf(bundle.lesson.steps).includes(to ?? '');
      const patch = { stepId: to, entered: renamed && record.entered };
      await around.store.moveStep(record.id, from, patch);
      Object.assign(record, patch);
      attempt.clearStep();
    }
    attempt.followed = latest;
    attempt.bundle = inSandboxOf(attempt.began, latest);
    attempt.outdated = outdatedBy(attempt, latest);
    if (attempt.site) {
      attempt.site.bundle = attempt.bundle;
      attempt.site.foundUnrepaired = undefined;
      attempt.site.checker.forget();
    }
    attempt.changed();
  });
}
