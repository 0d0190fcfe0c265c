import type { PackedWorld, Survey } from '../../core/guest-messages';
import type { Guard } from '../../core/lesson/schema';
import type { Finding } from '../../core/rules/findings';
import type { Project } from '../../core/rules/world';
import type { Sight } from './checker';
import { type Break, brokenGuards } from './guards';
import type { LessonSandbox } from './lesson-sandbox';

/** Applies the projects' pending plans to a fork, and says which guards that breaks. */
export function applyOnFork(
  site: LessonSandbox,
  sight: Sight,
  apply: Project[],
  guards: Guard[],
  survey?: Survey,
): Promise<{ broken: Break[]; world?: PackedWorld; findings: Finding[] }> {
  return site.onFork(sight, 'copy', async (fork) => {
    await fork.examine({ conditions: [], remember: {}, apply }, site.facts);
    const history = guards.length ? { guards, since: sight.cloud.seq ?? 0 } : undefined;
    const after = await fork.examine({ conditions: guards, remember: {}, history, survey }, site.facts);
    const { world, findings = [] } = after.survey ?? {};
    return { broken: brokenGuards(guards, after.breaks, after.outcomes), world, findings };
  });
}
