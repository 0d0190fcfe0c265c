import pLimit from 'p-limit';
import { textOf } from '../../core/errors';
import { judgeQuestion } from '../../core/judge/question';
import { damageIn, resultOf, unjudged } from '../../core/judge/results';
import { hasEntry, stepAfter } from '../../core/lesson/bundle';
import { withFacts } from '../../core/lesson/facts';
import type { Step } from '../../core/lesson/schema';
import { type Message, msg } from '../../core/messages/message';
import { messageOf } from '../../core/problem';
import type { CheckResult, Verdict } from '../../core/verdict';
import { CloudLost, type LessonSandbox } from '../checks/lesson-sandbox';
import { fingerprintOf, type RoundResult, runRound } from '../checks/round';
import { outages } from '../host/outages';
import { noteRound } from '../operations/events';
import type { Snapshot } from '../../core/snapshot';
import type { Attempt } from '../attempts/attempt';
import { saveNow } from './autosave';
import { recover } from '../attempts/lifecycle';
import { earlierRoundOver, markSetupBegun } from './takeover';

/** A job in the background ends with no prompt mark, so `busy` is looked at again, less and less often. */
const BUSY_RETRY_MS = { first: 2000, longest: 30_000 };
const OUTAGE_RETRY_MS = 2000;

/** What is known of one step in one sandbox. */
interface Sitting {
  site: LessonSandbox;
  step: Step;
  judged?: string;
  /** Which checks held before the learner began. */
  opening?: string;
  engaged: boolean;
  /** Ids of the guards that have broken. */
  damage: Set<string>;
  /** The step's hidden setup must not run again just because its facts could not be taken. */
  setupDone?: boolean;
  /** Its own, so that a slow trial for a sandbox that is gone holds nothing up. */
  queue: Promise<void>;
  /** `due` once the rate of rounds allows it. Until then, views may have the checker. */
  waiting?: { asked: boolean; due: boolean };
  running?: boolean;
  /** The last round found the learner's Terraform running. */
  foundBusy?: boolean;
}

type Judged = RoundResult & { fingerprint: string };

/** Runs an attempt's rounds: one at a time, and always one after the last trigger. */
export class Rounds {
  private sitting?: Sitting;
  private retry?: NodeJS.Timeout;
  private retryMs = BUSY_RETRY_MS.first;
  private readonly views = pLimit(1);
  /** The turn that a view is taking. It never rejects. */
  private viewing?: { site?: LessonSandbox; over: Promise<unknown> };

  constructor(private readonly attempt: Attempt) {
    attempt.on('moved', () => (this.sitting = undefined));
    attempt.on('change', () => {
      const { site, step } = attempt;
      if (site === this.sitting?.site && step === this.sitting?.step) return;
      // A new step or sandbox is judged at once, so that work done ahead counts without another command.
      // In the same sandbox, the round before may still be using the checker.
      const before = site === this.sitting?.site ? this.sitting : undefined;
      const edited = before?.step.id === step?.id ? before : undefined;
      const { engaged = false, setupDone } = edited ?? {};
      const queue = before?.queue ?? Promise.resolve();
      this.sitting = site && step ? { site, step, engaged, setupDone, queue, damage: new Set() } : undefined;
      void this.trigger();
    });
  }

  /** Resolves when a round that began after this call is over. Never rejects. */
  trigger({ asked = false } = {}): Promise<void> {
    const { sitting } = this;
    if (!sitting) return Promise.resolve();
    if (sitting.waiting) {
      if (asked && !sitting.running) this.show(sitting, msg('stage.checking'));
      sitting.waiting.asked ||= asked;
      return sitting.queue;
    }
    const request: NonNullable<Sitting['waiting']> = (sitting.waiting = { asked, due: false });
    sitting.queue = sitting.queue.then(async () => {
      if (request.asked) this.show(sitting, msg('stage.checking'));
      await this.attempt.roundsTurn();
      request.due = true;
      const viewing = this.viewing?.site === sitting.site ? this.viewing : undefined;
      if (viewing) this.show(sitting, msg('stage.checking'));
      await Promise.all([viewing?.over, earlierRoundOver(sitting.site)]);
      sitting.waiting = undefined;
      if (sitting !== this.sitting) return;
      clearTimeout(this.retry);
      sitting.running = true;
      await this.run(sitting, request.asked, viewing !== undefined).catch((error) =>
        this.failed(sitting, error),
      );
      sitting.running = false;
    });
    return sitting.queue;
  }

  /**
   * Gives a view a turn at the checker when no round wants it. A view that sees a round waiting gives
   * up its turn by returning nothing, and gets another after that round.
   */
  between<T>(turn: (roundWaits: () => boolean) => Promise<T | undefined>): Promise<T> {
    const roundWaits = (): boolean => Boolean(this.sitting?.waiting?.due || this.sitting?.running);
    return this.views(async () => {
      const { queue } = await this.attempt.around.lab;
      for (;;) {
        while (roundWaits()) await this.sitting?.queue;
        const result = await queue.run('view', async () => {
          if (roundWaits()) return undefined;
          const taken = turn(roundWaits);
          const over = taken.catch(() => undefined).then(() => (this.viewing = undefined));
          this.viewing = { site: this.attempt.site, over };
          return taken;
        });
        if (result !== undefined) return result;
      }
    });
  }

  /** A reply is judged on the page at once, without waiting for the round that it starts. */
  replied(): void {
    if (!this.sitting) return;
    this.sitting.engaged = true;
    this.show(this.sitting, msg('stage.checking'), this.attempt.verdict);
    this.sitting.judged = undefined;
    void this.trigger();
  }

  /** A round that began before the latest reply must not bring back the mark for the one before. */
  private withLatestReplies({ site, step }: Sitting, results: CheckResult[]): CheckResult[] {
    const { replies } = this.attempt.stepRecord(step.id);
    return results.map((result) => {
      const check = withFacts(
        step.checks.find(({ id }) => id === result.id),
        site.facts,
      );
      return check?.question ? resultOf(check, judgeQuestion(check.question, replies[check.id])) : result;
    });
  }

  private show(sitting: Sitting, checking: Message | undefined, verdict?: Verdict): void {
    if (sitting !== this.sitting) return;
    if (verdict) {
      const standing = verdict.checks.map(({ status }) => status).join();
      if (standing) sitting.engaged ||= standing !== (sitting.opening ??= standing);
      const quiet = !sitting.engaged && verdict.kind === 'fail' && verdict.notice === undefined;
      this.attempt.verdict = { ...verdict, checks: this.withLatestReplies(sitting, verdict.checks), quiet };
    }
    this.attempt.checking = checking;
    this.attempt.changed();
  }

  /** The part of a round that takes a place in the host's queue, and so waits for nothing of the attempt's. */
  private async judge(sitting: Sitting, asked: boolean): Promise<Judged | 'unchanged' | 'not entered'> {
    const { attempt } = this;
    const { site, step } = sitting;
    if (sitting !== this.sitting) return 'unchanged';
    const sight = await site.look();
    // No prompt mark tells the views that a job in the background has ended.
    if (sitting.foundBusy && !sight.busy) attempt.workChanged();
    sitting.foundBusy = Boolean(sight.busy);
    if (!attempt.record.entered && hasEntry(step) && !sight.busy) return 'not entered';
    const evidence = { site, step, sight, replies: attempt.stepRecord(step.id).replies };
    const fingerprint = fingerprintOf(evidence);
    if (fingerprint === sitting.judged && !asked) return 'unchanged';

    if (!sight.busy) {
      if (attempt.verdict?.kind === 'busy') attempt.verdict = undefined;
      this.show(sitting, msg('stage.checking'));
    }
    const result = await runRound({
      ...evidence,
      lab: await attempt.around.lab,
      asked,
      whose: attempt.record.id,
      onProgress: (stage, soFar) => this.show(sitting, stage, soFar),
    });
    return { ...result, fingerprint };
  }

  private async run(sitting: Sitting, asked: boolean, waited = false): Promise<void> {
    const { attempt } = this;
    sitting.engaged ||= asked;
    const { queue } = await attempt.around.lab;
    const announced = asked || waited || (queue.isFull && !attempt.checking);
    if (announced) this.show(sitting, msg('stage.checking'));
    const began = performance.now();
    const judged = await queue.run('round', () => this.judge(sitting, asked));
    if (judged === 'unchanged') return announced ? this.show(sitting, undefined) : undefined;
    if (judged === 'not entered') {
      await this.enter(sitting);
      // The step's baseline is in its saves, where a server that takes over looks for it.
      if (sitting.step.setup && sitting === this.sitting) await saveNow(attempt, sitting.site);
      return this.run(sitting, asked);
    }
    const { verdict, snapshot, ahead = false, fingerprint } = judged;
    noteRound(attempt, verdict.kind, began);
    if (snapshot) return this.pass(sitting, snapshot, ahead);
    this.noteDamage(sitting, verdict);
    if (sitting === this.sitting) attempt.enrolment?.judged(verdict);
    const busy = verdict.kind === 'busy';
    // Going straight on to the next command is no fault, so the ways to stop it are for those who ask.
    if (busy && !asked && attempt.verdict?.kind !== 'busy') this.show(sitting, msg('stage.terraform'));
    else this.show(sitting, undefined, verdict);
    sitting.judged = busy ? undefined : fingerprint;
    if (busy) this.retry = setTimeout(() => void this.trigger(), this.retryMs).unref();
    this.retryMs = busy ? Math.min(this.retryMs * 2, BUSY_RETRY_MS.longest) : BUSY_RETRY_MS.first;
  }

  private noteDamage(sitting: Sitting, verdict: Verdict): void {
    const broken = damageIn(verdict).filter(({ id }) => !sitting.damage.has(id));
    if (sitting !== this.sitting || broken.length === 0) return;
    for (const { id } of broken) sitting.damage.add(id);
    this.attempt.emit('happened', { kind: 'damage', guards: broken.map(({ id }) => id) });
  }

  private enter(sitting: Sitting): Promise<void> {
    return this.attempt.exclusively(async () => {
      if (sitting !== this.sitting) return;
      this.show(sitting, msg('stage.stepSetup'));
      const { site, step } = sitting;
      if (!sitting.setupDone && step.setup) await markSetupBegun(site, step.id);
      if (!sitting.setupDone) await site.setUp({ setup: step.setup, remember: {} });
      sitting.setupDone = true;
      if (step.setup) this.attempt.workChanged();
      await site.setUp({ remember: step.remember });
      if (step.setup) await site.begin(step);
      await this.attempt.update({ entered: true, facts: site.facts });
    });
  }

  private pass(sitting: Sitting, snapshot: Snapshot, ahead: boolean): Promise<void> {
    const { attempt } = this;
    return attempt.exclusively(async () => {
      if (sitting !== this.sitting) return;
      const { id } = sitting.step;
      const next = stepAfter(attempt.bundle.lesson, id)?.id ?? null;
      await attempt.around.store.pass(attempt.record.id, { stepId: id, ahead }, next, snapshot);
      sitting.site.start = snapshot.manifest.start ?? sitting.site.start;
      attempt.record.steps[id] = { ...attempt.stepRecord(id), ahead };
      attempt.emit('happened', { kind: 'pass' });
      attempt.clearStep();
      attempt.reflect({ stepId: next, entered: false });
    });
  }

  private triggerAfterOutage(): void {
    const look = (): void => (outages.message ? this.triggerAfterOutage() : void this.trigger());
    this.retry = setTimeout(look, OUTAGE_RETRY_MS).unref();
  }

  private async failed(sitting: Sitting, error: unknown): Promise<void> {
    const { attempt } = this;
    const outage = sitting === this.sitting ? await outages.behind(error) : undefined;
    // A round dies with the sandbox that was ended or rewound under it, and that is no fault.
    if (sitting !== this.sitting) return;
    noteRound(attempt, 'error');
    sitting.judged = undefined;
    this.show(sitting, undefined, unjudged('error', outage ? msg('outage.checkedAfter') : textOf(error)));
    if (outage) return this.triggerAfterOutage();
    attempt.around.log(`A round of ${attempt.bundle.slug}/${sitting.step.id} failed: ${messageOf(error)}`);
    if (error instanceof CloudLost)
      recover(attempt, sitting.site).catch((cause) => attempt.around.log(messageOf(cause)));
  }
}
