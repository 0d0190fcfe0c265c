import { solutionChanges } from '../../workbench/shortcuts';
import { stepIn } from '../actions';
import { limitBody } from '../body';
import { type Api, owned } from '../routing';
import type { Site } from '../site';

/** The solution's other routes answer with the attempt, and so are among the actions. */
export function solutionRoutes(api: Api, site: Site): void {
  api.post('/attempts/:id/solution/changes', limitBody(16), async (context) => {
    const { attempt } = await owned(site, context);
    attempt.touch();
    return context.json(await solutionChanges(attempt, await stepIn(context)));
  });
}
