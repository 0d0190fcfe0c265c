/** How an attempt takes on a newer version of its lesson, in a live preview. */
import { isEqual, mapValues, zip } from 'es-toolkit';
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

/** Pairs of old and new id, where a new id stands in the place of one that is gone. */
export function renamesIn(before: string[], now: string[]): [string, string][] {
  return zip(before, now).filter(([from, to]) => from && to && !now.includes(from) && !before.includes(to));
}

async function keepPlace(attempt: Attempt, steps: string[], reached: string[]): Promise<void> {
  const { record, bundle, around } = attempt;
  const before = idsOf(bundle.lesson.steps);
  const from = record.stepId;
  const renames = renamesIn(before, steps).filter(([id]) => id !== from && reached.includes(id));
  const passed = [...(await around.store.passedSteps(record.id)), ...renames.map(([, id]) => id)];
  const to = placeIn(steps, from, [...reached, ...passed]);
  if (to === from) return renames.length ? around.store.moveSteps(record.id, renames, {}) : undefined;
  // A step that was only renamed has had its setup.
  const patch = { stepId: to, entered: record.entered && from !== null && !before.includes(to ?? '') };
  await around.store.moveSteps(record.id, [...renames, [from, to]], patch);
  Object.assign(record, patch);
  attempt.clearStep();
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
    const { record, bundle, enteredWith } = attempt;
    const reached = reachedSteps(attempt);
    // Just loaded, an attempt has the version that it began with, which says little of later setups.
    for (const step of attempt.followed ? reached : []) {
      const entered = step.id !== record.stepId || record.entered;
      if (entered && !enteredWith.has(step.id)) enteredWith.set(step.id, entryOf(bundle, step));
    }
    await keepPlace(attempt, idsOf(latest.lesson.steps), idsOf(reached));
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
