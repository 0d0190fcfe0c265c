/** Judges one step: the author's checks and guards, then the trials, then the rules. */
import { zip } from 'es-toolkit';
import { type Bundle, freesOf, guardsOf, hasRules, stepsBefore } from '../../core/lesson/bundle';
import { applyOnFork, type Trials } from './trials';
import type { JudgeReply, PackedWorld, Survey } from '../../core/guest-messages';
import { judgeQuestion } from '../../core/judge/question';
import { allHold, checkResultOf, verdictOf, waiting } from '../../core/judge/results';
import { withFacts } from '../../core/fields/facts';
import type { Check, Guard, Step } from '../../core/lesson/schema';
import { type Message, msg } from '../../core/messages/message';
import { serves } from '../../core/rules/baselines';
import { type Finding, type Kind, pastBound, resultsOf } from '../../core/rules/findings';
import type { CheckResult, Verdict } from '../../core/verdict';
import { hashOf } from '../shared/hash';
import type { SandboxDriver } from '../sandboxes/driver';
import type { HostQueue } from '../sandboxes/host-queue';
import type { Played, References } from './references';
import { type Scan, wroteSince } from './checker';
import { type Break, brokenGuards, historyOf } from './guards';
import type { LessonSandbox } from './lesson-sandbox';

export interface Judging {
  lab: {
    driver: Pick<SandboxDriver, 'images'>;
    queue: HostQueue;
    trials: Trials;
    /** `peek` does not wait for them to be made. */
    references: {
      get(bundle: Bundle): Promise<References>;
      peek(bundle: Bundle): Promise<References | undefined>;
    };
  };
  lessonSandbox: LessonSandbox;
  step: Step;
  scan: Scan;
  /** By question id. */
  replies: Record<string, string>;
  /** Trials are remembered only for the same party, since what names their code comes from a sandbox. */
  whose: string;
  /** On the button, nothing that was observed before is trusted. */
  asked: boolean;
  /** The verdict so far, when more is still to be tried. */
  onProgress?(stage: Message, verdict: Verdict): void;
}

export interface StepVerdict {
  verdict: Verdict;
  /** If the rules looked at it. */
  world?: PackedWorld;
}

/** The step's right answers and those of later steps. Nothing, if the step has no references. */
function playedFrom(
  { lessonSandbox, step }: Judging,
  { answers }: References,
): Record<'own' | 'later', Played[]> | undefined {
  const { lesson } = lessonSandbox.bundle;
  const later = lesson.steps
    .slice(stepsBefore(lesson, step.id).length + 1)
    .flatMap(({ id }) => answers[id] ?? []);
  const own = answers[step.id];
  return own && { own, later };
}

/** Whether the step has rules, and the learner a baseline for them. A snapshot from before the rules has none. */
function isRuled({ lessonSandbox: { bundle, start }, step }: Judging): boolean {
  return hasRules(step) && start.baseline !== undefined && serves(bundle.lesson, start.baseline.from, step);
}

function surveyFor(judging: Judging, references: References): Survey | undefined {
  const { lessonSandbox, step } = judging;
  const start = references.starts[lessonSandbox.start.baseline?.from ?? ''];
  const played = playedFrom(judging, references);
  if (!isRuled(judging) || !start || !played) return undefined;
  const worlds = (some: Played[]): PackedWorld[] => some.flatMap(({ world }) => world ?? []);
  const frees = freesOf(lessonSandbox.bundle.lesson, step);
  const { baseline = start, since } = lessonSandbox.surveyFromBaseline;
  return {
    baseline,
    since,
    references: { start, answers: worlds(played.own), later: worlds(played.later), frees },
  };
}

/** Its place in the host's queue goes to another meanwhile, since the lesson's setup may need one. */
async function awaitReferences({ lab, lessonSandbox }: Judging): Promise<References> {
  const takeBack = lab.queue.lendPlace();
  return lab.references.get(lessonSandbox.bundle).finally(takeBack);
}

export class StepJudge {
  private readonly checks: Check[];
  private readonly guards: Guard[];
  private readonly results = new Map<Check, CheckResult>();
  private readonly findings: Finding[] = [];
  /** Guards that a trial or a pending plan breaks, which is no damage yet. */
  private readonly endangered: CheckResult[] = [];
  /** Whether the gateway's notes fell short, in the cloud or on a fork. */
  private unnoted?: boolean;
  /** Whether a trial has applied the pending plans already, and they gave no access that the rules forbid. */
  private isAccessSeen = false;

  constructor(private readonly judging: Judging) {
    const { lessonSandbox, step } = judging;
    this.checks = withFacts(step.checks, lessonSandbox.facts);
    this.guards = withFacts(guardsOf(lessonSandbox.bundle.lesson, step), lessonSandbox.facts);
  }

  private get allHold(): boolean {
    return this.findings.length === 0 && allHold([...this.results.values()]);
  }

  private get verdict(): Verdict {
    const resultsFor = (some: Check[]): CheckResult[] =>
      some.map((check) => this.results.get(check) ?? waiting(check));
    const rules = (done: boolean): CheckResult[] =>
      resultsOf(this.findings.filter((one) => one.done === done));
    const harm = rules(true);
    const threats = rules(false).filter(({ id }) => !harm.some((result) => result.id === id));
    // Only a learner who has broken no other rule has their guards tried, so there is one rule to list them under.
    const planned = this.endangered.length
      ? threats.map((rule) => ({ ...rule, parts: this.endangered }))
      : threats;
    return verdictOf([...resultsFor(this.checks), ...planned], [...resultsFor(this.guards), ...harm]);
  }

  async judge(): Promise<StepVerdict> {
    const { lab, lessonSandbox, scan } = this.judging;
    if (this.checks.some(({ trial }) => trial)) lessonSandbox.expectTrials();
    let references = await lab.references.peek(lessonSandbox.bundle);
    const first = await this.runChecks(references && surveyFor(this.judging, references));
    const inTrials = await this.runTrials(first, references);
    const breaks = brokenGuards(this.guards, first.breaks);
    const wouldPass = this.allHold;
    let { survey } = first;
    const needsExcuse = this.unnoted || breaks.length + inTrials.length > 0;
    if (!references && wouldPass && (isRuled(this.judging) || needsExcuse)) {
      this.judging.onProgress?.(msg('stage.references'), this.verdict);
      references = await awaitReferences(this.judging);
      const asked = surveyFor(this.judging, references);
      if (asked) ({ survey } = await lessonSandbox.examine(scan, { survey: asked }));
    }
    const played = references && playedFrom(this.judging, references);
    /** A break is excused if a right answer makes it too. */
    const isExcused = (list: Exclude<keyof Played, 'world' | 'unnoted'>, { guard }: Break): boolean =>
      !played ||
      [...played.own, ...(list === 'broken' ? played.later : [])].some((one) => one[list].includes(guard.id));

    for (const found of breaks) this.remember(found, isExcused('broken', found));
    // Short of a pass, the author's messages say what is left to do, and only harm that is done cannot wait.
    this.findings.push(...(survey?.findings ?? []).filter(({ done }) => done || wouldPass));
    if (this.allHold) this.endanger('trial', inTrials, (found) => isExcused('brokenInTrials', found));
    const access = this.accessSurvey(survey, references);
    if (this.allHold && survey?.pending.length && (this.guards.length || access)) {
      this.judging.onProgress?.(msg('stage.tryingPlan'), this.verdict);
      const plan = await applyOnFork(lessonSandbox, scan, survey.pending, this.guards, access);
      this.unnoted ||= plan.unnoted;
      this.endanger(
        'guard',
        plan.broken,
        (found) => isExcused('brokenByPlan', found) || isExcused('broken', found),
      );
      const findings = this.allHold ? (plan.survey?.findings ?? []) : [];
      this.findings.push(...findings.map((found) => ({ ...found, done: false })));
    }
    const isUnusual = this.unnoted && played?.own.every(({ unnoted }) => !unnoted);
    if (this.allHold && isUnusual && this.guards.some(({ heals }) => !heals))
      this.findings.push(pastBound('forgotten', msg('bound.notes')));
    return { verdict: this.verdict, world: survey?.world };
  }

  private async runChecks(survey: Survey | undefined): Promise<JudgeReply> {
    const { lessonSandbox, scan, replies } = this.judging;
    for (const check of this.checks)
      if (check.question)
        this.results.set(check, checkResultOf(check, judgeQuestion(check.question, replies[check.id])));
    const observed = [...this.guards, ...this.checks.filter(({ trial, question }) => !trial && !question)];
    const mayHaveHarmed = survey !== undefined && wroteSince(scan, survey.since);
    const reply = await lessonSandbox.examine(scan, {
      conditions: observed,
      history: historyOf(this.guards, lessonSandbox.start.seq, scan),
      survey:
        survey && (mayHaveHarmed || this.allHold) ? { ...survey, onlyIfAllHold: !mayHaveHarmed } : undefined,
    });
    for (const [check, found] of zip(observed, reply.outcomes))
      this.results.set(check, checkResultOf(check, found));
    this.unnoted = reply.unnoted;
    return reply;
  }

  /** For access that only an apply can show. */
  private accessSurvey(seen: JudgeReply['survey'], references?: References): Survey | undefined {
    const asked = seen?.opaque && !this.isAccessSeen && references && surveyFor(this.judging, references);
    return asked ? { ...asked, onlyAccess: true } : undefined;
  }

  private async runTrials({ codeDigest, survey }: JudgeReply, references?: References): Promise<Break[]> {
    const { lab, lessonSandbox, scan, whose, asked } = this.judging;
    const broken: Break[] = [];
    for (const check of this.checks) {
      if (!check.trial || !this.allHold) continue;
      this.judging.onProgress?.(msg('stage.tryingCode'), this.verdict);
      const given = hashOf([whose, check.trial.cloud === 'empty' ? codeDigest : [scan.digest, scan.cloud]]);
      // While the learner's cloud is empty too, a trial that settles the same files stands for their apply.
      const isAlike = check.trial.cloud === 'empty' && !wroteSince(scan, 0);
      const access = isAlike ? this.accessSurvey(survey, references) : undefined;
      const trying = { lessonSandbox, scan, trial: check.trial, guards: this.guards, survey: access };
      const result = await lab.trials.run(trying, given, asked);
      if (result.survey?.pending.length === 0 && result.survey.findings.length === 0)
        this.isAccessSeen ||= result.survey.filesDigest === survey?.filesDigest;
      this.results.set(check, checkResultOf(check, result.outcome));
      broken.push(...result.broken);
      this.unnoted ||= result.unnoted;
    }
    return broken;
  }

  /** A guard that misses gains the call that broke it. One that holds again stays broken, unless that is excused. */
  private remember({ guard, outcome }: Break, excused: boolean): void {
    const present = this.results.get(guard);
    if (present?.status === 'misses') {
      this.results.set(guard, { ...present, diagnostic: present.diagnostic ?? outcome.diagnostic });
      if (!excused) this.findings.push({ kind: 'lasting', done: true, evidence: '' });
    } else if (!excused) {
      // Without the values, which are no longer true.
      this.results.set(guard, checkResultOf(guard, { status: 'misses', diagnostic: outcome.diagnostic }));
      this.findings.push({ kind: 'healed', done: true, evidence: '' });
    }
  }

  private endanger(kind: Kind, breaks: Break[], isExcused: (found: Break) => boolean): void {
    const broken = breaks.filter((found) => !isExcused(found));
    if (broken.length === 0) return;
    this.findings.push({ kind, done: false, evidence: '' });
    this.endangered.push(...broken.map(({ guard, outcome }) => checkResultOf(guard, outcome)));
  }
}
