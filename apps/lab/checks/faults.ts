/** Keeps a sandbox's gateway told of the faults in force, and has their conditions judged for it. */
import { setTimeout as delay } from 'node:timers/promises';
import { isEqual } from 'es-toolkit';
import pLimit from 'p-limit';
import { type Facts, factsUsed, withFacts } from '../../core/fields/facts';
import type { Lesson, Step } from '../../core/lesson/schema';
import { GUEST } from '../../core/sandbox-paths';
import { readCloud } from '../sandboxes/cloud';
import {
  callsOf,
  type DeclaredFault,
  declareFaults,
  markTrial,
  nextQuestion,
  settleQuestion,
} from '../sandboxes/cloud-faults';
import type { Sandbox } from '../sandboxes/driver';
import { outputOf } from '../sandboxes/exec';
import { hashOf } from '../shared/hash';

const RETRY_MS = 1000;

/** The step's come first, since a call meets the first that applies. One waits until its facts are taken. */
export function faultsIn(lesson: Lesson, step: Step | undefined, facts: Facts): DeclaredFault[] {
  return [...(step ? [step] : []), { id: '', faults: lesson.faults }]
    .flatMap(({ id, faults = [] }) =>
      faults.map((fault, at) => ({ ...withFacts(fault, facts), key: hashOf([id, at, fault]) })),
    )
    .filter((fault) => factsUsed(fault).length === 0);
}

export class Faults {
  /** Not known in a sandbox that was taken over. */
  private declared?: DeclaredFault[];
  private readonly inOrder = pLimit(1);
  private attendants = 0;
  private listening = false;

  constructor(
    private readonly sandbox: Sandbox,
    private readonly source: () => { lesson: Lesson; facts: Facts },
  ) {}

  /** Those that a trial's script meets. */
  get lasting(): DeclaredFault[] {
    return (this.declared ?? []).filter(({ times }) => times === undefined);
  }

  /** Costs nothing unless they have changed. */
  follow(step: Step | undefined): Promise<void> {
    return this.inOrder(async () => {
      const { lesson, facts } = this.source();
      const faults = faultsIn(lesson, step, facts);
      const hasAny = [lesson, ...lesson.steps].some((part) => part.faults?.length);
      if (isEqual(faults, this.declared ?? (hasAny ? undefined : []))) return;
      await declareFaults(this.sandbox, faults);
      this.declared = faults;
      void this.listen();
    });
  }

  /** Conditions are judged until the returned function is called. */
  attend(): () => void {
    this.attendants += 1;
    void this.listen();
    return () => void (this.attendants -= 1);
  }

  /** Throws if the cloud cannot answer a condition, whose fault would otherwise just never end. */
  async duringAnswer<T>(work: () => Promise<T>): Promise<T> {
    await readCloud(this.sandbox, (this.declared ?? []).flatMap(callsOf));
    return work().finally(this.attend());
  }

  /** On the present fork, whose progress is its own. */
  async duringTrial<T>(work: () => Promise<T>): Promise<T> {
    if (this.lasting.length === 0) return work();
    await markTrial(this.sandbox, true);
    const result = await work().finally(this.attend());
    await markTrial(this.sandbox, false);
    return result;
  }

  private async listen(): Promise<void> {
    if (this.listening) return;
    this.listening = true;
    // A question stays open until it is settled, so a failure loses nothing.
    while (this.attendants > 0 && this.declared?.some(({ until }) => until))
      await this.settleNext().catch(() => delay(RETRY_MS, undefined, { ref: false }));
    this.listening = false;
  }

  private async settleNext(): Promise<void> {
    const { id, question } = (await nextQuestion(this.sandbox)) ?? {};
    // Once it has stopped attending, another may have the sandbox, with other faults.
    if (id === undefined || !question || this.attendants === 0) return;
    const { until } = this.declared?.find(({ key }) => key === question.key) ?? {};
    // In the checker, like every comparison of what a learner has made.
    const stdin = JSON.stringify({ until, answers: question.answers });
    const verdict = until && (await outputOf(this.sandbox, 'checker', [GUEST, 'until'], { stdin }));
    await settleQuestion(this.sandbox, id, String(verdict).trim() === 'true');
  }
}
