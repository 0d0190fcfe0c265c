/** Where a member is in one lesson, in the board's terms. */
import { orderBy, uniqBy } from 'es-toolkit';
import { recordOf, stepBegan, type StepRecord } from '../../core/attempt/record';
import { ACTIVE } from '../../core/attempt/stored';
import type { Obstacle, Standing } from '../../core/classes/board';
import type { Lesson } from '../../core/lesson/schema';
import type { AttemptOutline } from '../store/class-store';
import { guardGoal } from './obstacles';

/** An attempt as its class knows it. */
export interface Outline extends AttemptOutline {
  /** Only while it is in memory. */
  live?: Pick<Standing, 'activeAt' | 'obstacles' | 'rewindOffer'> & { isQueued: boolean };
}

function sandboxOf({ status, live }: Outline): Standing['sandbox'] {
  if (live?.isQueued) return 'queued';
  return status === 'ready' ? 'running' : status === 'starting' || status === 'failed' ? status : 'stopped';
}

/** The results are of all those attempts. The place is that of one with a sandbox, or else of the one to continue. */
export function standingOf(outlines: Outline[], lesson: Lesson | undefined): Standing {
  const isActive = ({ status }: Outline): boolean => ACTIVE.includes(status);
  const shown = orderBy(outlines, [isActive, 'chosenAt'], ['desc'])[0] as Outline;
  const record = [...recordOf(outlines, new Date())];
  const byStep = <T>(read: (step: StepRecord) => T | undefined): Record<string, T> =>
    Object.fromEntries(record.flatMap(([id, step]) => (read(step) ? [[id, read(step) as T]] : [])));
  const broken = shown.damage.map((id): Obstacle => ({
    kind: 'damage',
    key: `damage ${id}`,
    text: guardGoal(lesson, id),
  }));
  return {
    attemptId: shown.id,
    lesson: shown.slug,
    sandbox: sandboxOf(shown),
    stepId: shown.stepId,
    stepSince: stepBegan(shown).getTime(),
    activeAt: shown.live?.activeAt ?? shown.updatedAt.getTime(),
    outcomes: byStep(({ outcome }) => outcome),
    hints: byStep(({ hints }) => hints.length),
    damage: byStep(({ damage }) => damage),
    obstacles: uniqBy([...broken, ...(shown.live?.obstacles ?? [])], ({ key }) => key),
    rewindOffer: shown.live?.rewindOffer,
  };
}
