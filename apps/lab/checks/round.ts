import { needsOf } from '../../core/checks/leaves';
import { unjudged } from '../../core/judge/results';
import { stepAfter, stepOf } from '../../core/lesson/bundle';
import { flatten } from '../../core/checks/conditions';
import type { Lesson, Step } from '../../core/lesson/schema';
import { msg } from '../../core/messages/message';
import type { Verdict } from '../../core/verdict';
import { hashOf } from '../shared/hash';
import type { Snapshot } from '../../core/snapshot';
import { type Judging, StepJudge, type StepVerdict } from './step-verdict';

/** What a round judges. */
export type Evidence = Pick<Judging, 'lessonSandbox' | 'step' | 'scan' | 'replies'>;

export interface RoundResult {
  verdict: Verdict;
  /** With a pass: the work that passed, which is the start of the next step. */
  snapshot?: Snapshot;
  /** It passed by a later step's checks, not its own. */
  ahead?: boolean;
}

/** The step, then the later ones whose checks pass it too. */
function waysToPass(lesson: Lesson, step: Step): Step[] {
  return [step, ...(step.passes_with ? waysToPass(lesson, stepOf(lesson, step.passes_with)) : [])];
}

/** Equal for two rounds that must come to the same verdict. */
export function fingerprintOf({ lessonSandbox, step, scan, replies }: Evidence): string {
  const checks = waysToPass(lessonSandbox.bundle.lesson, step).flatMap((way) => way.checks.flatMap(flatten));
  const commands = needsOf(checks).commands ? scan.commands : [];
  return hashOf([step.id, scan.digest, scan.cloud, scan.busy, scan.overflow, scan.full, commands, replies]);
}

/** The work that passed is the start of the next step. */
async function passing(
  { lessonSandbox, step, scan }: Judging,
  { verdict, world }: StepVerdict,
  snapshot: Snapshot,
): Promise<RoundResult> {
  const next = stepAfter(lessonSandbox.bundle.lesson, step.id);
  const start = await lessonSandbox.startOf(next?.setup ? undefined : next, scan, world);
  return { verdict, snapshot: { ...snapshot, manifest: { ...snapshot.manifest, start } } };
}

async function judgeScan(round: Judging): Promise<RoundResult> {
  const { lab, lessonSandbox, step, scan } = round;
  if (scan.busy) return { verdict: unjudged('busy', scan.busy) };
  if (scan.overflow)
    return { verdict: unjudged('fail', msg('files.uncheckable', { detail: scan.overflow })) };
  if (scan.full) return { verdict: unjudged('fail', msg('files.full', { folder: scan.full })) };
  // Before judging, so that a learner who carries on meanwhile neither loses the pass nor saves what was not judged.
  const snapshot = await lessonSandbox.save(scan, lab.driver.images, false);
  if (!snapshot) return { verdict: unjudged('busy', msg('busy.cloud')) };
  if (round.asked) lessonSandbox.checker.forget();

  const judged = await new StepJudge(round).judge();
  const { verdict } = judged;
  if (verdict.kind === 'pass') return passing(round, judged, snapshot);
  if (verdict.guards.length || !step.passes_with) return { verdict };

  // Only a courtesy, and it can cost a plan, so it is not repeated for the same work, even on the button.
  const shortcut = stepOf(lessonSandbox.bundle.lesson, step.passes_with);
  const work = fingerprintOf({ lessonSandbox, scan, step: shortcut, replies: {} });
  if (lessonSandbox.foundUnrepaired === work) return { verdict };
  for (const later of waysToPass(lessonSandbox.bundle.lesson, shortcut)) {
    round.onProgress?.(msg('stage.ahead'), verdict);
    const ahead = await new StepJudge({ ...round, step: later, replies: {}, onProgress: undefined }).judge();
    if (ahead.verdict.kind === 'pass') return { ...(await passing(round, ahead, snapshot)), ahead: true };
  }
  lessonSandbox.foundUnrepaired = work;
  return { verdict };
}

export async function runRound(round: Judging): Promise<RoundResult> {
  await round.lessonSandbox.faults.follow(round.step);
  const result = await judgeScan(round);
  // Plans read the live cloud, so if that has moved on, the snapshot may not be what passed.
  if (!result.snapshot || (await round.lessonSandbox.cloud()).writes === round.scan.cloud.writes)
    return result;
  // Only once more, since the learner may go on writing, and each write starts a round of its own.
  return judgeScan({ ...round, scan: await round.lessonSandbox.look() });
}
