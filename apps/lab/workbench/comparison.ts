import { msg, type Text } from '../../core/messages/message';
import { Problem } from '../../core/problem';
import { type ComparisonView, type Inspection, NO_INSPECTION } from '../../core/workbench/comparison';
import type { Attempt } from '../attempts/attempt';
import { assertViewOpen } from '../attempts/held-views';

/** Of one root module: by default the first, which is the project's own if it has code. */
export async function comparisonOf(
  attempt: Attempt,
  root: string | undefined,
): Promise<ComparisonView<Text>> {
  assertViewOpen(attempt, 'comparison');
  const { answer = NO_INSPECTION, busy } = await attempt.requireRunning().inspector.ask<Inspection>({
    name: JSON.stringify(['comparison', root]),
    async answer(inspect) {
      const found = await inspect(root, true);
      if (!found || found.root !== undefined) return found;
      throw new Problem(msg('view.noRoot', { folders: found.roots.join(', ') }), 'not-found');
    },
  });
  // A rewind meanwhile may have closed it again.
  assertViewOpen(attempt, 'comparison');
  return { ...answer, busy };
}
