import { shownDiagnostics } from '../../../core/messages/shown';
import { comparisonOf } from '../../workbench/comparison';
import { diagnosticsOf } from '../../workbench/diagnostics';
import { type Api, languages, owned } from '../routing';
import type { Site } from '../site';

export function comparisonRoutes(api: Api, site: Site): void {
  api.get('/attempts/:id/diagnostics', async (context) => {
    const view = await diagnosticsOf(await owned(site, context), context.req.query('folder'));
    return context.json({ ...view, diagnostics: shownDiagnostics(view.diagnostics, languages(context)) });
  });
  api.get('/attempts/:id/comparison', async (context) => {
    const view = await comparisonOf(await owned(site, context), context.req.query('root'));
    return context.json({ ...view, diagnostics: shownDiagnostics(view.diagnostics, languages(context)) });
  });
}
