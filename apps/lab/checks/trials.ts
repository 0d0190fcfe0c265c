import { zip } from 'es-toolkit';
import { LRUCache } from 'lru-cache';
import { clip } from '../../core/judge/outcome';
import { allHold, resultOf } from '../../core/judge/results';
import { type Bundle, scriptOf } from '../../core/lesson/bundle';
import { withFacts } from '../../core/lesson/facts';
import type { Trial } from '../../core/lesson/schema';
import type { CheckResult, Outcome } from '../../core/verdict';
import { hashOf } from '../hash';
import type { Throwaways } from '../sandboxes/throwaways';
import type { Snapshot } from '../snapshots/snapshot';
import { scriptsOf } from './checker';
import { LessonSandbox } from './lesson-sandbox';

export type TrialOutcome = Outcome & { parts?: CheckResult[] };

/** From Terraform's first error on, since what comes before it is progress. */
function failureIn(transcript: string): string {
  const start = transcript.search(/^(╷\n│ )?Error: /m);
  return start < 0 ? transcript.slice(-2000) : clip(transcript.slice(start));
}

async function judgeTrial(site: LessonSandbox, trial: Trial): Promise<TrialOutcome> {
  const { exitCode, transcript } = await site.runHidden(trial.script, trial.timeout_seconds * 1000);
  if (exitCode === null) throw new Error(`The trial was cut off. ${transcript.slice(-500)}`);
  if (exitCode !== 0) return { status: 'misses', diagnostic: failureIn(transcript) };
  if (trial.checks.length === 0 && Object.keys(trial.remember).length === 0) return { status: 'holds' };
  const sight = await site.look();
  const missing = await site.remember(trial.remember, sight);
  if (missing.length) return { status: 'misses', actual: clip(missing.join('\n')) };
  const checks = withFacts(trial.checks, site.facts);
  const { outcomes } = await site.examine(sight, { conditions: checks, remember: {} });
  const parts = zip(checks, outcomes).map(([check, found]) => resultOf(check, found));
  return { status: allHold(parts) ? 'holds' : 'misses', parts };
}

export class Trials {
  private readonly outcomes = new LRUCache<string, TrialOutcome>({ max: 500 });

  constructor(private readonly throwaways: Throwaways) {}

  /**
   * `given` stands for all that the trial is given of the learner's work, so the same work is not
   * tried twice. `again` retries one that missed, in case that was chance.
   */
  async run(
    bundle: Bundle,
    trial: Trial,
    snapshot: Snapshot,
    { given, again }: { given: string; again: boolean },
  ): Promise<TrialOutcome> {
    const scripts = [
      scriptOf(bundle, trial.script),
      scriptsOf({ conditions: trial.checks, remember: trial.remember }, bundle),
    ];
    const key = hashOf([given, trial, scripts, snapshot.manifest.facts, bundle.lesson.sandbox]);
    const known = this.outcomes.get(key);
    if (known && (known.status === 'holds' || !again)) return known;
    const outcome = await this.throwaways.use(async (sandbox) => {
      const site = await (trial.cloud === 'copy'
        ? LessonSandbox.restore(sandbox, bundle, snapshot, 'checked')
        : LessonSandbox.restore(sandbox, bundle, { ...snapshot, cloud: undefined }, 'code'));
      return judgeTrial(site, trial);
    }, bundle.lesson.sandbox.image);
    this.outcomes.set(key, outcome);
    return outcome;
  }
}
