import pLimit from 'p-limit';
import type { Site } from '../../lab/http/site';
import { type LessonChange, reload } from '../../lab/lessons/reload';
import { logLine } from '../../lab/operations/log';
import { accountControls, offerControls } from '../control';
import type { Host } from './host';

/** Returns the way to stop. */
export function openControls(
  { installation }: Host,
  { accounts, catalog, lab, replica }: Site,
  origin: string,
): Promise<() => Promise<void>> {
  const inTurn = pLimit(1);
  const reloadLessons = async (): Promise<LessonChange[]> => {
    const changes = await reload(catalog, async (bundle) => (await lab).prepared.get(bundle));
    for (const { slug, change } of changes)
      if (change !== 'unchanged') logLine('info', 'lesson.reloaded', `The lesson ${slug} was ${change}.`);
    return changes;
  };
  if (replica) replica.calls.answers.reload = () => inTurn(reloadLessons);
  return offerControls(installation.dataDir, {
    ...accountControls(accounts, origin),
    async reload() {
      const changes = await inTurn(reloadLessons);
      await replica?.calls.ask('reload');
      return changes;
    },
  });
}
