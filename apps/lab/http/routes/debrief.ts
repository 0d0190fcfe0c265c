import type { Context } from 'hono';
import { forReader } from '../../../core/lesson/languages';
import { msg } from '../../../core/messages/message';
import { Problem } from '../../../core/problem';
import type { Live } from '../../attempts/attempts';
import { assertSolutions } from '../../running/hints';
import { ownChanges, referenceChanges } from '../../debrief/changes';
import { debriefOf, withoutSolutions } from '../../debrief/debrief';
import { type Api, type Env, languages, owned } from '../routing';
import type { Site } from '../site';

export function debriefRoutes(api: Api, site: Site): void {
  const { store, lab } = site.attempts.around;
  // A debrief shows every solution.
  const finished = async (context: Context<Env>): Promise<Live> => {
    const live = await owned(site, context);
    if (live.attempt.step) throw new Problem(msg('attempt.unfinished'), 'conflict');
    return live;
  };

  api.get('/attempts/:id/debrief', async (context) => {
    const { attempt, journal } = await finished(context);
    const { id, facts } = attempt.record;
    await journal.written();
    const debrief = debriefOf(
      forReader(attempt.bundle, languages(context)),
      facts,
      await store.journal.history(id),
    );
    return context.json(attempt.hasSolutions ? debrief : withoutSolutions(debrief));
  });
  api.get('/attempts/:id/debrief/changes', async (context) => {
    const { attempt } = await finished(context);
    const { finishedAt } = await store.journal.history(attempt.record.id);
    return context.json(await ownChanges(await lab, attempt, finishedAt));
  });
  api.get('/attempts/:id/debrief/reference', async (context) => {
    const { attempt } = await finished(context);
    assertSolutions(attempt);
    return context.json(await referenceChanges(await lab, attempt.bundle));
  });
}
