import { isEqual } from 'es-toolkit';
import pLimit from 'p-limit';
import { progressIn } from '../../core/attempt/state';
import { textOf } from '../../core/errors';
import { judgeQuestion } from '../../core/judge/question';
import { checkResultOf, damageIn, unjudged } from '../../core/judge/results';
import { hasEntry } from '../../core/lesson/bundle';
import { withFacts } from '../../core/fields/facts';
import type { Step } from '../../core/lesson/schema';
import { type Message, msg } from '../../core/messages/message';
import { messageOf } from '../../core/problem';
import type { CheckResult, Verdict } from '../../core/verdict';
import { CloudLost } from '../checks/lesson-sandbox';
import { fingerprintOf, type RoundResult, runRound } from '../checks/round';
import { outages } from '../host/outages';
import { msSince, noteRefusal } from '../operations/metrics';
import type { Autosave } from './autosave';
import { hintsOffered } from './hints';
import { earlierRoundOver, markSetupBegun } from './takeover';
import type { Work } from './work';

/** A job in the background ends with no prompt mark, so `busy` is looked at again, less and less often. */
const BUSY_RETRY_MS = { first: 2000, longest: 30_000 };
const OUTAGE_RETRY_MS = 2000;

/** What the pages show of the current step. */
interface Shown {
  /** `quiet`: the learner has not asked, and has changed nothing yet. */
  verdict?: Verdict & { quiet: boolean };
  /** What the running round is doing. */
  checking?: Message;
  /** Ids of the hints whose `when` the terminal has just shown. */
  offeredHints: string[];
}

/** What is known of one step in this sandbox. */
interface StepRun extends Shown {
  step: Step;
  /** The fingerprint of the work that was last judged. */
  judged?: string;
  /** Which checks held before the learner began. */
  opening?: string;
  engaged: boolean;
  /** `due` once the rate of rounds allows it. Until then, views may have the checker. */
  waiting?: { asked: boolean; due: boolean };
  running?: boolean;
  /** The last round found the learner's Terraform running. */
  foundBusy?: boolean;
}

type Judged = RoundResult & { fingerprint: string };

/** Runs a sandbox's rounds: one at a time, and always one after the last trigger. */
export class Rounds {
  private stepRun?: StepRun;
  private queue: Promise<void>;
  private retry?: NodeJS.Timeout;
  private retryMs = BUSY_RETRY_MS.first;
  private readonly views = pLimit(1);
  /** The turn that a view is taking. It never rejects. */
  private viewing?: Promise<unknown>;

  constructor(
    private readonly work: Work,
    private readonly autosave: Autosave,
  ) {
    this.queue = earlierRoundOver(work.lessonSandbox);
    work.signal.addEventListener('abort', () => (this.stepRun = undefined));
  }

  get shown(): Shown {
    return this.stepRun ?? { offeredHints: [] };
  }

  /** A new step is judged at once, so that work done ahead counts without another command. */
  followStep(): void {
    const { step } = this.work.attempt;
    if (step === this.stepRun?.step) return;
    // A live preview has edited the step.
    const {
      engaged = false,
      verdict,
      offeredHints = [],
    } = (step?.id === this.stepRun?.step.id && this.stepRun) || {};
    this.stepRun = step && { step, engaged, verdict, offeredHints };
    void this.trigger();
  }

  /** Resolves when a round that began after this call is over. Never rejects. */
  trigger({ asked = false } = {}): Promise<void> {
    const { stepRun } = this;
    const { attempt } = this.work;
    if (!stepRun) return Promise.resolve();
    if (stepRun.waiting) {
      if (asked && !stepRun.running) this.show(stepRun, msg('stage.checking'));
      stepRun.waiting.asked ||= asked;
      return this.queue;
    }
    const request: NonNullable<StepRun['waiting']> = (stepRun.waiting = { asked, due: false });
    this.queue = this.queue.then(async () => {
      if (stepRun !== this.stepRun) return;
      if (request.asked) this.show(stepRun, msg('stage.checking'));
      await attempt.pace.turn(() => noteRefusal('round-delayed', attempt.id));
      request.due = true;
      const { viewing } = this;
      if (viewing) this.show(stepRun, msg('stage.checking'));
      await viewing;
      stepRun.waiting = undefined;
      if (stepRun !== this.stepRun) return;
      clearTimeout(this.retry);
      stepRun.running = true;
      await this.run(stepRun, request.asked, viewing !== undefined).catch((error) =>
        this.failed(stepRun, error),
      );
      stepRun.running = false;
    });
    return this.queue;
  }

  /**
   * Gives a view a turn at the checker when no round wants it. A view that sees a round waiting gives
   * up its turn by returning nothing, and gets another after that round.
   */
  between<T>(turn: (roundWaits: () => boolean) => Promise<T | undefined>): Promise<T> {
    const roundWaits = (): boolean => Boolean(this.stepRun?.waiting?.due || this.stepRun?.running);
    return this.views(async () => {
      for (;;) {
        while (roundWaits()) await this.queue;
        const result = await this.work.lab.queue.run('view', async () => {
          if (roundWaits()) return undefined;
          const taken = turn(roundWaits);
          this.viewing = taken.catch(() => undefined).then(() => (this.viewing = undefined));
          return taken;
        });
        if (result !== undefined) return result;
      }
    });
  }

  /** A reply is judged on the page at once, without waiting for the round that it starts. */
  replied(): void {
    if (!this.stepRun) return;
    this.stepRun.engaged = true;
    this.show(this.stepRun, msg('stage.checking'), this.stepRun.verdict);
    this.stepRun.judged = undefined;
    void this.trigger();
  }

  offerHints(output: string): void {
    const { stepRun, work } = this;
    if (!stepRun) return;
    const before = stepRun.offeredHints;
    stepRun.offeredHints = hintsOffered(stepRun.step, work.attempt.state.facts, output, before);
    if (!isEqual(before, stepRun.offeredHints)) work.attempt.changed();
  }

  /** A round that began before the latest reply must not bring back the mark for the one before. */
  private withLatestReplies(step: Step, results: CheckResult[]): CheckResult[] {
    const { replies } = progressIn(this.work.attempt.state, step.id);
    return results.map((result) => {
      const check = withFacts(
        step.checks.find(({ id }) => id === result.id),
        this.work.lessonSandbox.facts,
      );
      return check?.question
        ? checkResultOf(check, judgeQuestion(check.question, replies[check.id]))
        : result;
    });
  }

  private show(stepRun: StepRun, checking: Message | undefined, verdict?: Verdict): void {
    if (stepRun !== this.stepRun) return;
    if (verdict) {
      const standing = verdict.checks.map(({ status }) => status).join();
      if (standing) stepRun.engaged ||= standing !== (stepRun.opening ??= standing);
      const quiet = !stepRun.engaged && verdict.kind === 'fail' && verdict.notice === undefined;
      stepRun.verdict = { ...verdict, checks: this.withLatestReplies(stepRun.step, verdict.checks), quiet };
    }
    stepRun.checking = checking;
    this.work.attempt.changed();
  }

  /** The part of a round that takes a place in the host's queue, and so waits for nothing of the attempt's. */
  private async judge(stepRun: StepRun, asked: boolean): Promise<Judged | 'unchanged' | 'not entered'> {
    const { attempt, lessonSandbox, lab } = this.work;
    const { step } = stepRun;
    if (stepRun !== this.stepRun) return 'unchanged';
    const scan = await lessonSandbox.look();
    // No prompt mark tells the views that a job in the background has ended.
    if (stepRun.foundBusy && !scan.busy) this.work.workChanged();
    stepRun.foundBusy = Boolean(scan.busy);
    if (!attempt.state.entered && hasEntry(step) && !scan.busy) return 'not entered';
    const evidence = { lessonSandbox, step, scan, replies: progressIn(attempt.state, step.id).replies };
    const fingerprint = fingerprintOf(evidence);
    if (fingerprint === stepRun.judged && !asked) return 'unchanged';

    if (!scan.busy) {
      if (stepRun.verdict?.kind === 'busy') stepRun.verdict = undefined;
      this.show(stepRun, msg('stage.checking'));
    }
    // Checks that all hold are no pass until the rules agree and it is stored.
    const onProgress = (stage: Message, soFar: Verdict): void =>
      this.show(stepRun, stage, soFar.kind === 'pass' ? { ...soFar, kind: 'fail' } : soFar);
    return { ...(await runRound({ ...evidence, lab, asked, whose: attempt.id, onProgress })), fingerprint };
  }

  private async run(stepRun: StepRun, asked: boolean, waited = false): Promise<void> {
    const { attempt, sandbox, lab } = this.work;
    stepRun.engaged ||= asked;
    const announced = asked || waited || (lab.queue.isFull && !stepRun.checking);
    if (announced) this.show(stepRun, msg('stage.checking'));
    const began = performance.now();
    const judged = await lab.queue.run('round', () => this.judge(stepRun, asked));
    if (judged === 'unchanged') return announced ? this.show(stepRun, undefined) : undefined;
    if (stepRun !== this.stepRun) return;
    if (judged === 'not entered') return this.enter(stepRun).then(() => this.run(stepRun, asked));
    const { verdict, snapshot, ahead = false, fingerprint } = judged;
    const origin = { sandboxId: sandbox.id, stepId: stepRun.step.id };
    attempt.emit('round', verdict, msSince(began));
    if (snapshot) return attempt.send({ type: 'passed', ...origin, ahead, snapshot });
    const damage = damageIn(verdict).map(({ id }) => id);
    // A round that judged no check knows nothing of the guards either.
    if (
      verdict.kind !== 'error' &&
      verdict.checks.length + damage.length > 0 &&
      !isEqual(damage, attempt.state.damage)
    )
      await attempt.send({ type: 'judged', ...origin, damage });
    const busy = verdict.kind === 'busy';
    // Going straight on to the next command is no fault, so the ways to stop it are for those who ask.
    if (busy && !asked && stepRun.verdict?.kind !== 'busy') this.show(stepRun, msg('stage.terraform'));
    else this.show(stepRun, undefined, verdict);
    stepRun.judged = busy ? undefined : fingerprint;
    if (busy) this.retry = setTimeout(() => void this.trigger(), this.retryMs).unref();
    this.retryMs = busy ? Math.min(this.retryMs * 2, BUSY_RETRY_MS.longest) : BUSY_RETRY_MS.first;
  }

  /** Runs the step's hidden setup, and takes its facts. */
  private async enter(stepRun: StepRun): Promise<void> {
    const { attempt, lessonSandbox, sandbox } = this.work;
    const { step } = stepRun;
    await this.work.exclusively(async () => {
      this.show(stepRun, msg('stage.stepSetup'));
      if (step.setup && lessonSandbox.setupDone !== step.id) {
        await markSetupBegun(lessonSandbox, step.id);
        await lessonSandbox.setUp({ setup: step.setup, remember: {} });
        lessonSandbox.setupDone = step.id;
        this.work.workChanged();
      }
      await lessonSandbox.setUp({ remember: step.remember });
      if (step.setup) await lessonSandbox.begin(step);
      await attempt.send({
        type: 'entered',
        sandboxId: sandbox.id,
        stepId: step.id,
        facts: lessonSandbox.facts,
      });
    });
    // The step's baseline is in its saves, where a server that takes over looks for it.
    if (step.setup && stepRun === this.stepRun) await this.autosave.saveNow();
  }

  private async failed(stepRun: StepRun, error: unknown): Promise<void> {
    const { attempt, sandbox } = this.work;
    const outage = stepRun === this.stepRun ? await outages.behind(error) : undefined;
    // A round dies with the sandbox that was ended or rewound under it, and that is no fault.
    if (stepRun !== this.stepRun) return;
    const verdict = unjudged('error', outage ? msg('outage.checkedAfter') : textOf(error));
    attempt.emit('round', verdict);
    stepRun.judged = undefined;
    this.show(stepRun, undefined, verdict);
    if (outage) {
      this.retry = setTimeout(() => void outages.over().then(() => this.trigger()), OUTAGE_RETRY_MS).unref();
      return;
    }
    attempt.log(`A round of ${attempt.bundle.slug}/${stepRun.step.id} failed: ${messageOf(error)}`);
    if (error instanceof CloudLost)
      await attempt
        .send({ type: 'replace', sandboxId: sandbox.id, cause: 'recovered' })
        .catch(() => undefined);
  }
}
