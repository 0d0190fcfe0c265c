/** Answers the workbench's views from the same copy, and the same runs of Terraform, as the checks. */
import type { InspectRequest } from '../../core/guest-messages';
import { Blocked } from '../../core/evidence/outcome';
import { PROJECT } from '../../core/sandbox-paths';
import { type Inspection, NO_INSPECTION } from '../../core/workbench/comparison';
import { asDiagnostic, diagnose } from './diagnostics';
import { RootModule } from './root-module';
import { rootsOf } from './roots';

export async function inspect(request: InspectRequest): Promise<Inspection> {
  const roots = rootsOf(PROJECT);
  const dir = request.root ?? roots[0];
  if (dir === undefined || !roots.includes(dir)) return { ...NO_INSPECTION, roots };
  const found = { ...NO_INSPECTION, roots, root: dir };
  try {
    const root = new RootModule({ dir }, request.engine);
    const diagnosis = await diagnose(root);
    // The editor asks more often, and need not wait for the HCL parser to load.
    const rows = request.rows && (await (await import('./comparison')).compare(root, diagnosis.planned));
    return { ...found, ...diagnosis, ...rows };
  } catch (error) {
    if (error instanceof Blocked) return { ...found, diagnostics: [asDiagnostic(error.text)] };
    throw error;
  }
}
