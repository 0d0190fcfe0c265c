import { isEqual, mapValues } from 'es-toolkit';
import type { AttemptState } from '../../core/attempt/state';
import type { Bundle, Entry } from '../../core/lesson/bundle';
import type { Outdated } from '../../core/views';

function entryOf({ scripts }: Bundle, { setup, remember }: Entry): unknown {
  const texts = [setup, ...Object.values(remember).map(({ script }) => script?.run)];
  return [remember, texts.map((path) => path && scripts[path])];
}

/** The version of its lesson that an attempt plays: the one that it began with, except in a live preview. */
export class LessonVersion {
  bundle: Bundle;
  /** The version that a live preview last gave it. */
  followed?: Bundle;
  /** What has changed that a sandbox gets only at its start. */
  outdated: Outdated[] = [];
  /** Each step's setup as it was when it ran. */
  private readonly enteredWith = new Map<string, unknown>();

  constructor(readonly began: Bundle) {
    this.bundle = began;
  }

  /** `state` is the attempt's under the version before. */
  take(latest: Bundle, { stepId, entered }: AttemptState): void {
    const { began, bundle, enteredWith } = this;
    // Just loaded, an attempt has the version that it began with, which says little of later setups.
    for (const step of this.followed ? bundle.lesson.steps : []) {
      if ((step.id !== stepId || entered) && !enteredWith.has(step.id))
        enteredWith.set(step.id, entryOf(bundle, step));
      if (step.id === stepId) break;
    }
    // Checks must go on using the engine, the image and the modules that the sandbox was started with.
    const { sandbox } = began.lesson;
    const translations = mapValues(latest.translations ?? {}, (lesson) => ({ ...lesson, sandbox }));
    this.bundle = { ...latest, lesson: { ...latest.lesson, sandbox }, translations, modules: began.modules };
    this.followed = latest;
    const setups = [
      [entryOf(began, began.lesson), entryOf(latest, latest.lesson)],
      ...latest.lesson.steps
        .filter(({ id }) => enteredWith.has(id))
        .map((step) => [enteredWith.get(step.id), entryOf(latest, step)]),
    ];
    const same: Record<Outdated, boolean> = {
      files: isEqual([began.files, began.modules], [latest.files, latest.modules]),
      setup: setups.every(([before, now]) => isEqual(before, now)),
      sandbox: isEqual(sandbox, latest.lesson.sandbox),
    };
    this.outdated = (Object.keys(same) as Outdated[]).filter((part) => !same[part]);
  }
}
