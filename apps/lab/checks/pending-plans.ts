import type { PackedWorld, Survey } from '../../core/guest-messages';
import type { Guard } from '../../core/lesson/schema';
import type { Finding } from '../../core/rules/findings';
import type { Project } from '../../core/rules/world';
import type { Scan } from './checker';
import { type Break, brokenGuards } from './guards';
import type { LessonSandbox } from './lesson-sandbox';

/** Applies the projects' pending plans to a fork, and says which guards that breaks. */
export function applyOnFork(
  lessonSandbox: LessonSandbox,
  scan: Scan,
  apply: Project[],
  guards: Guard[],
  survey?: Survey,
): Promise<{ broken: Break[]; unnoted?: boolean; world?: PackedWorld; findings: Finding[] }> {
  return lessonSandbox.onFork(scan, 'copy', async (fork) => {
    await fork.examine({ conditions: [], remember: {}, apply }, lessonSandbox.facts);
    const history = guards.length ? { guards, since: scan.cloud.seq ?? 0 } : undefined;
    const after = await fork.examine(
      { conditions: guards, remember: {}, history, survey },
      lessonSandbox.facts,
    );
    const { world, findings = [] } = after.survey ?? {};
    return {
      broken: brokenGuards(guards, after.breaks, after.outcomes),
      unnoted: after.unnoted,
      world,
      findings,
    };
  });
}
