/** Moves learners and classes between replicas: takes on those with no server, and lets go of its own. */
import { setTimeout as delay } from 'node:timers/promises';
import { shuffle, uniq } from 'es-toolkit';
import { msg } from '../../core/messages/message';
import { messageOf, Problem } from '../../core/problem';
import type { Attempts } from '../attempts/attempts';
import type { Classrooms } from '../classes/classrooms';
import type { Browsers } from '../learners/browsers';
import type { Learners } from '../learners/learners';
import type { Store } from '../store/store';
import { hashOf } from '../shared/hash';
import { outages } from '../host/outages';
import type { Lab } from '../lab';
import { logFailure, logLine } from '../operations/log';
import { coalesced } from '../shared/batched';
import { keyOf, learnerKey, subjectOf } from '../replicas/assignment-keys';
import type { Replica } from '../replicas/replica';

/** Departures and hand-overs are acted on at once. This catches what was missed. */
const LOOK_EVERY_MS = 15_000;
const KEEP_UNUSED_MS = 60_000;

interface Parts {
  attempts: Attempts;
  classrooms: Classrooms;
  learners: Learners;
  browsers: Browsers;
  store: Store;
}

export class Failover {
  constructor(
    private readonly parts: Parts,
    private readonly replica: Replica,
  ) {
    const { assignments, calls, peers } = replica;
    const { attempts, learners, browsers, store } = parts;
    assignments.onTaken = async (key) => {
      const subject = subjectOf(key);
      if (subject) await attempts.adopt((await store.assignments.active(subject)).map(({ id }) => id));
    };
    calls.answers.look = async () => {
      await this.takeStrays();
      // The caller must see on the roster that this one has stopped taking.
      if (peers.retired) await peers.retire();
    };
    calls.answers.erased = (learner) => learners.erase(learner);
    calls.answers.merged = (from, to) => this.merged(from, to);
    calls.answers.relinked = (learner, ...staying) => browsers.shutOut(learner, staying);
    peers.on('departure', () => void this.takeStrays().catch((error) => logFailure(messageOf(error))));
  }

  /** From when the server can run sandboxes. */
  async begin({ driver }: Lab, signal: AbortSignal): Promise<void> {
    await this.replica.peers.open(hashOf(driver.images));
    void this.keepWatch(signal);
  }

  private async keepWatch(signal: AbortSignal): Promise<void> {
    while (!signal.aborted) {
      if (!outages.message)
        await this.takeStrays()
          .then(() => this.releaseUnused())
          .catch((error) => outages.message ?? logFailure(messageOf(error)));
      await delay(LOOK_EVERY_MS, undefined, { signal }).catch(() => undefined);
    }
  }

  get hasSuccessor(): boolean {
    return this.replica.peers.taker() !== undefined;
  }

  /** For a server that is stopping. False, with nothing handed over, if it is the last. */
  async retire(): Promise<boolean> {
    const { peers } = this.replica;
    // With the database away, what it last knew of the others must do.
    const retiring = peers.retire().catch(() => undefined);
    // What is being taken just now must be in memory before it can be saved or handed on.
    await Promise.all([retiring, this.takeStrays().catch(() => undefined)]);
    return this.hasSuccessor;
  }

  /** No sandbox is touched. Each assignment moves as soon as its own saves and setups are over. */
  async handOverAll(): Promise<void> {
    const { assignments, calls } = this.replica;
    const keys = assignments.keys.filter(subjectOf);
    logLine('info', 'replica.handing-over', `Handing learners and classes to the others: ${keys.length}`);
    await Promise.all(keys.map((key) => assignments.release(key, () => this.letGo(key))));
    await calls.tell('look');
  }

  /** After a hand-over to servers that were then stopped too. False, with nothing taken, while one still takes. */
  async takeBack(): Promise<boolean> {
    await this.replica.peers.refresh();
    if (this.hasSuccessor) return false;
    for (const key of await this.strays()) await this.take(key, true);
    return true;
  }

  /** As `Learners.erase`, for the classes that other servers hold too. */
  async erase(learner: string): Promise<void> {
    await this.parts.learners.erase(learner);
    await this.replica.calls.tell('erased', learner);
  }

  /** As `Learners.merge`. The attempts of `from` go to whichever server has, or takes, those of `to`. */
  async merge(from: string, to: string): Promise<void> {
    if (from === to) return;
    const key = learnerKey(from);
    let merging: Promise<void> | undefined;
    await this.replica.assignments.release(key, async () => {
      await this.letGo(key);
      merging = this.parts.store.learners.merge(from, to);
      await merging.catch(() => undefined);
      return true;
    });
    if (!merging) throw new Problem(msg('server.stopping'));
    await merging;
    await Promise.all([this.merged(from, to), this.replica.calls.tell('merged', from, to)]);
  }

  private async merged(from: string, to: string): Promise<void> {
    await this.parts.learners.merge(from, to, true);
    if (!this.replica.peers.retired) await this.take(learnerKey(to));
  }

  private async letGo(key: string): Promise<boolean> {
    await this.parts.attempts.handOver((attempt) => keyOf(attempt) === key);
    const subject = subjectOf(key);
    if (subject && 'classId' in subject) this.parts.classrooms.forget(subject.classId);
    return true;
  }

  private async take(key: string, insists = false): Promise<void> {
    const { assignments } = this.replica;
    await assignments.lookAgain(key);
    const found = await assignments.locate(key, 'requests', insists);
    if (!found.peer) found.done();
  }

  /** Keys of the assignments with attempts that no server looks after. Leases of attempts that are over are freed. */
  private async strays(): Promise<string[]> {
    const { id: own } = this.replica.peers;
    const { assignments, leases } = this.parts.store;
    const unheld = await leases.unheld();
    const [active, holders] = await Promise.all([assignments.active(), assignments.holders()]);
    const activeIds = new Set(active.map(({ id }) => id));
    await leases.removeUnheld(unheld.filter((key) => !activeIds.has(key)));
    const placed = new Set(this.parts.attempts.all().flatMap(({ id, lease }) => (lease ? id : [])));
    const keys = uniq(active.filter(({ id }) => !placed.has(id)).map(keyOf));
    return keys.filter((key) => (holders.get(key) ?? own) === own);
  }

  /** Every server does so at once, each in an order of its own, so they share them out. */
  private readonly takeStrays = coalesced(async () => {
    const { peers } = this.replica;
    if (!peers.taking) return;
    for (const key of shuffle(await this.strays())) if (peers.taking) await this.take(key);
  });

  private async releaseUnused(): Promise<void> {
    const { assignments } = this.replica;
    const isUnused = (key: string): boolean => {
      const subject = subjectOf(key);
      const warming = subject && 'classId' in subject && this.parts.classrooms.isWarming(subject.classId);
      return (
        assignments.unusedMs(key) > KEEP_UNUSED_MS &&
        !warming &&
        this.parts.attempts.all().every((attempt) => keyOf(attempt) !== key)
      );
    };
    for (const key of assignments.keys.filter(isUnused))
      await assignments.release(key, () => isUnused(key) && this.letGo(key));
    await assignments.settleDoubts();
  }
}
