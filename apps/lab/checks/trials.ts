/** What is tried on the checker's copy of the files, against a fork of the cloud: trials, and pending plans. */
import { zip } from 'es-toolkit';
import { LRUCache } from 'lru-cache';
import { DROPPED_TRIES, isDropped } from '../../core/evidence/dropped';
import { clip } from '../../core/evidence/outcome';
import type { JudgeReply, Survey } from '../../core/guest-messages';
import { allHold, checkResultOf } from '../../core/judge/results';
import { scriptOf } from '../../core/lesson/bundle';
import { withFacts } from '../../core/fields/facts';
import type { Guard, Trial } from '../../core/lesson/schema';
import { clipText, joined, msg } from '../../core/messages/message';
import { Failure } from '../../core/problem';
import type { Project } from '../../core/rules/world';
import type { CheckResult, Outcome } from '../../core/verdict';
import { hashOf, lastingHashOf } from '../shared/hash';
import { factsIn, type Fork, type Scan, scriptsOf } from './checker';
import { type Break, brokenGuards } from './guards';
import { judgingScript } from './judging-script';
import type { LessonSandbox } from './lesson-sandbox';

interface Trying {
  lessonSandbox: LessonSandbox;
  scan: Scan;
  trial: Trial;
  guards: Guard[];
  /** Of the world that the trial leaves. */
  survey?: Survey;
}

export interface TrialResult {
  outcome: Outcome & { parts?: CheckResult[] };
  /** The guards that did not hold throughout. */
  broken: Break[];
  /** The gateway's notes do not cover the whole trial. */
  unnoted?: boolean;
  survey?: JudgeReply['survey'];
}

/** From Terraform's first error on, since what comes before it is progress. */
function failureIn(transcript: string): string {
  const start = transcript.search(/^(╷\n│ )?Error: /m);
  return start < 0 ? transcript.slice(-2000) : clip(transcript.slice(start));
}

/** Nothing, if a connection dropped. */
async function judgeTrial(trying: Trying, fork: Fork): Promise<TrialResult | undefined> {
  const { lessonSandbox, trial, survey } = trying;
  // What a guard protects is not in an empty cloud to begin with.
  const guards = trial.cloud === 'copy' ? trying.guards : [];
  const missed = (outcome: Omit<Outcome, 'status'>): TrialResult => ({
    outcome: { status: 'misses', ...outcome },
    broken: [],
  });
  const script = judgingScript(lessonSandbox.bundle, trial.script);
  const { exitCode, transcript } = await fork.run(lessonSandbox.hidden(script, trial.timeout_seconds * 1000));
  if (exitCode === null) throw new Failure(msg('failure.trialCutOff', { output: transcript.slice(-500) }));
  if (exitCode !== 0)
    return isDropped(transcript) ? undefined : missed({ diagnostic: failureIn(transcript) });

  let { facts } = lessonSandbox;
  if (Object.keys(trial.remember).length > 0) {
    const taken = factsIn(await fork.examine({ remember: trial.remember }, facts), trial.remember);
    if (taken.missing.length) return missed({ actual: clipText(joined(taken.missing, '\n')) });
    facts = { ...facts, ...taken.facts };
  }
  const checks = withFacts(trial.checks, facts);
  if (checks.length + guards.length === 0) return { outcome: { status: 'holds' }, broken: [] };
  const history = guards.length ? { guards, since: fork.since } : undefined;
  const reply = await fork.examine({ conditions: [...checks, ...guards], history, survey }, facts);
  const { outcomes, breaks, unnoted } = reply;
  const parts = zip(checks, outcomes.slice(0, checks.length)).map(([check, found]) =>
    checkResultOf(check, found),
  );
  return {
    outcome: { status: allHold(parts) ? 'holds' : 'misses', parts },
    broken: brokenGuards(guards, breaks, outcomes.slice(checks.length)),
    unnoted,
    survey: reply.survey && { ...reply.survey, world: '' },
  };
}

export async function runTrial(trying: Trying): Promise<TrialResult> {
  const { lessonSandbox, scan, trial } = trying;
  for (let tries = 0; tries < DROPPED_TRIES; tries += 1) {
    const result = await lessonSandbox.onFork(scan, trial.cloud, (fork) => judgeTrial(trying, fork));
    if (result) return result;
  }
  throw new Failure(msg('failure.dropped'));
}

/** Applies the projects' pending plans to a fork, and says which guards that breaks. */
export function applyOnFork(
  lessonSandbox: LessonSandbox,
  scan: Scan,
  apply: Project[],
  guards: Guard[],
  survey?: Survey,
): Promise<Omit<TrialResult, 'outcome'>> {
  return lessonSandbox.onFork(scan, 'copy', async (fork) => {
    await fork.examine({ apply }, lessonSandbox.facts);
    const history = guards.length ? { guards, since: scan.cloud.seq ?? 0 } : undefined;
    const after = await fork.examine({ conditions: guards, history, survey }, lessonSandbox.facts);
    return { ...after, broken: brokenGuards(guards, after.breaks, after.outcomes) };
  });
}

/** Remembers results, so that the same work is not tried twice. */
export class Trials {
  private readonly results = new LRUCache<string, TrialResult>({ max: 500 });

  /** `given` stands for all that the trial is given of the learner's work. `again` retries a miss, in case that was chance. */
  async run(trying: Trying, given: string, again: boolean): Promise<TrialResult> {
    const { lessonSandbox, trial, guards, survey } = trying;
    const { bundle, facts } = lessonSandbox;
    const scripts = [
      scriptOf(bundle, trial.script),
      scriptsOf({ conditions: [...trial.checks, ...guards], remember: trial.remember }, bundle),
    ];
    const key = hashOf([
      given,
      trial,
      guards,
      scripts,
      facts,
      bundle.lesson.sandbox,
      bundle.modules && lastingHashOf(bundle.modules),
      survey,
      lessonSandbox.faults.lasting,
    ]);
    const known = this.results.get(key);
    if (known && (!again || (known.outcome.status === 'holds' && known.broken.length === 0))) return known;
    const result = await runTrial(trying);
    this.results.set(key, result);
    return result;
  }
}
