import { LRUCache } from 'lru-cache';
import pLimit from 'p-limit';
import type { Bundle } from '../../core/lesson/bundle';
import { msg } from '../../core/messages/message';
import { messageOf, Problem } from '../../core/problem';
import { memberAddress } from '../admission/limits';
import type { Asker } from '../admission/start-rates';
import { Turns } from '../admission/turns';
import { type Classroom, type Member, type Membership } from '../classes/classroom';
import { Classrooms } from '../classes/classrooms';
import { Enrolment } from '../classes/enrolment';
import { forgetOwnChanges } from '../debrief/changes';
import { Journal } from '../debrief/journal';
import { outages } from '../host/outages';
import { Browsers } from '../learners/browsers';
import { abandon } from '../learners/erasure';
import { logLine } from '../operations/log';
import { classKey, learnerKey } from '../replicas/charge-keys';
import type { AttemptRecord } from '../store/attempt-store';
import { ACTIVE } from '../store/attempt-record';
import { Attempt, type Surroundings } from './attempt';
import { adopt, expectHandOver, freeze, shutDown, start, stop } from './lifecycle';
import { revise } from './revision';
import { Rounds } from '../running/rounds';

export interface Live {
  attempt: Attempt;
  rounds: Rounds;
  journal: Journal;
}

/** An attempt with no sandbox and no page open is dropped from memory after this long. */
const KEEP_UNUSED_MS = 60_000;
const ATTEMPT_ID = /^[0-9a-f-]{36}$/;

const noSuchAttempt = (): Problem => new Problem(msg('attempt.missing'), 'not-found');

/** The one way to an attempt, and so the one place where ownership is enforced. */
export class Attempts {
  readonly classrooms: Classrooms;
  readonly browsers: Browsers;
  private readonly live = new Map<string, Live & { usedAt: number }>();
  private readonly loading = pLimit(1);
  /** One at a time for each learner, so that a double click finds the first click's attempt. */
  private readonly beginning = new Turns(1);
  /** A class shares one copy of its lesson. */
  private readonly bundles = new LRUCache<string, Bundle>({
    max: 20,
    ignoreFetchAbort: true,
    fetchMethod: (hash) => this.around.store.bundle(hash),
  });
  /** The version that each attempt was made from, for those that this server made. */
  private readonly madeFrom = new WeakMap<Attempt, Bundle>();
  /** Ids of attempts just deleted. Work that was under way for them fails, and that is no fault. */
  private readonly erased = new LRUCache<string, true>({ max: 10_000 });
  private closing = false;

  constructor(readonly around: Surroundings) {
    this.classrooms = new Classrooms(around.store.classes, (id) => this.isOurs(classKey(id)));
    this.browsers = new Browsers(around.store.learners);
    around.catalog.on('change', () => {
      for (const attempt of this.all()) {
        // Problems show at once, while a new version waits for a sandbox that is starting.
        attempt.changed();
        this.inBackground(this.followCatalog(attempt), attempt);
      }
    });
  }

  private isOurs(charge: string): boolean {
    return this.around.replica?.charges.holds(charge) ?? true;
  }

  private async followCatalog(attempt: Attempt): Promise<void> {
    const { catalog } = this.around;
    const { began, followed, record } = attempt;
    const latest = catalog.watching ? (catalog.get(began.slug) ?? followed) : undefined;
    // An earlier preview may have left it at a step that its own version does not have.
    const stranded = record.stepId !== null && began.lesson.steps.every(({ id }) => id !== record.stepId);
    if (latest ?? stranded) await revise(attempt, latest ?? began);
  }

  private async takeUp(record: AttemptRecord): Promise<Live> {
    const { id } = record;
    const log = (message: string): void => void (this.erased.has(id) || this.around.log(message, id));
    const bundle = await this.bundles.forceFetch(record.lessonHash);
    const attempt = new Attempt(record, bundle, { ...this.around, log });
    const membership = record.memberId ? await this.classrooms.ofMember(record.memberId) : undefined;
    attempt.enrolment = membership && new Enrolment(attempt, membership);
    await this.followCatalog(attempt);
    // It was deleted meanwhile, with its member.
    if (record.memberId && !attempt.enrolment?.stands) throw noSuchAttempt();
    // A stranger's request reaches the stranger's replica.
    if (!record.memberId && !this.isOurs(learnerKey(record.learner))) throw noSuchAttempt();
    // A new attempt can be asked for by its id before its maker gets here.
    const live = this.live.get(id) ?? {
      attempt,
      rounds: new Rounds(attempt),
      journal: new Journal(attempt),
      usedAt: performance.now(),
    };
    this.live.set(id, live);
    if (this.around.replica?.peers.retired) expectHandOver(live.attempt);
    return live;
  }

  private async load(id: string): Promise<Live | undefined> {
    // Guessed ids must not form a line in front of real ones.
    if (!this.live.has(id) && !(await this.around.store.get(id))) return undefined;
    const found =
      this.live.get(id) ??
      (await this.loading(async () => {
        const record = this.live.has(id) ? undefined : await this.around.store.get(id);
        if (record) await this.takeUp(record);
        return this.live.get(id);
      }));
    if (found) found.usedAt = performance.now();
    return found;
  }

  private assertOpen(): void {
    if (this.closing) throw new Problem(msg('server.stoppingAndSaving'));
  }

  /** A stranger cannot tell someone else's attempt from one that does not exist. */
  async owned(learner: string | undefined, id: string): Promise<Live> {
    this.assertOpen();
    const found = learner && ATTEMPT_ID.test(id) ? await this.load(id) : undefined;
    if (!found || found.attempt.record.learner !== learner) throw noSuchAttempt();
    found.attempt.seenAt = performance.now();
    return found;
  }

  /** For the class's instructor. Looking is no sign that the learner is still there. */
  async inClass(room: Classroom, id: string): Promise<Live & { enrolment: Enrolment }> {
    this.assertOpen();
    const found = ATTEMPT_ID.test(id) ? await this.load(id) : undefined;
    const enrolment = found?.attempt.enrolment;
    if (!found || enrolment?.room !== room) throw new Problem(msg('class.noAttempt'), 'not-found');
    return { ...found, enrolment };
  }

  /** Those in memory, of one member or of all. */
  madeIn(room: Classroom, member?: Member): Attempt[] {
    return this.all().filter(
      ({ enrolment }) => enrolment?.room === room && (!member || enrolment.member === member),
    );
  }

  async journalsWritten(): Promise<void> {
    await Promise.all([...this.live.values()].map(({ journal }) => journal.written()));
  }

  /**
   * Continues the learner's newest attempt at a lesson, or makes one. It may have to wait for a sandbox.
   * Attempts in a class and those outside it are apart.
   */
  begin(
    learner: string,
    bundle: Bundle,
    fresh: boolean,
    from?: string,
    membership?: Membership,
  ): Promise<Live> {
    const { store, admission } = this.around;
    const { room, member } = membership ?? {};
    const address = member ? memberAddress(member.id) : from;
    return this.beginning.run(learner, async () => {
      this.assertOpen();
      // A path in an odd spelling gets past the gate.
      if (!member && !this.isOurs(learnerKey(learner)))
        throw new Problem(msg('request.noRoute'), 'not-found');
      const underWay = this.all().some(
        (attempt) =>
          attempt.record.learner === learner &&
          attempt.bundle.slug === bundle.slug &&
          attempt.enrolment?.member === member &&
          admission?.has(attempt),
      );
      // Before any attempt is read or stored, so that a flood is refused cheaply.
      if (fresh || !underWay) {
        room?.assertTakes(bundle.slug);
        await admission?.starts.count({ learner, address });
      }
      const newestId = member
        ? member.standings.get(bundle.slug)?.standing.attemptId
        : await store.starts.newestId({ learner, slug: bundle.slug });
      const newest = newestId ? await this.owned(learner, newestId) : undefined;
      if (!newest || (fresh && !this.isAsNew(newest.attempt, bundle)))
        return this.make({ learner, address }, bundle, newest?.attempt, member?.id);
      const { attempt } = newest;
      if (!attempt.site && attempt.record.status !== 'starting')
        this.around.disk?.assertRoom('resume', address);
      store.snapshots.countTowards(attempt.record.id, address);
      const resume = (): Promise<void> => this.start(attempt);
      await (admission ? admission.request(attempt, address, resume) : resume());
      return newest;
    });
  }

  /** Starting such an attempt over, as the second half of a double click does, would change nothing. */
  private isAsNew(attempt: Attempt, bundle: Bundle): boolean {
    const { hasHadSite, record } = attempt;
    const untouched = !hasHadSite && Object.keys(record.steps).length === 0;
    return this.madeFrom.get(attempt) === bundle && record.status === 'starting' && untouched;
  }

  private async make(asker: Asker, bundle: Bundle, replaces?: Attempt, memberId?: string): Promise<Live> {
    const { store, admission, disk } = this.around;
    outages.assertNone();
    disk?.assertRoom('new', asker.address);
    const create = async (): Promise<Live> => {
      const live = await this.takeUp(await store.starts.create(asker.learner, bundle, memberId));
      this.madeFrom.set(live.attempt, bundle);
      store.snapshots.countTowards(live.attempt.record.id, asker.address);
      return live;
    };
    // It is stored as starting already, like one that an earlier server left.
    const launch = async (attempt: Attempt): Promise<void> => {
      attempt.reflect({ status: 'starting' });
      this.inBackground(this.closing ? attempt.update({ status: 'paused' }) : adopt(attempt), attempt);
    };
    if (admission) return admission.requestNew(asker, replaces, create, launch);
    if (replaces) this.inBackground(stop(replaces, 'ended'), replaces);
    const live = await create();
    await launch(live.attempt);
    return live;
  }

  private async start(attempt: Attempt): Promise<void> {
    this.assertOpen();
    attempt.touch();
    await start(attempt).catch((error: unknown) => {
      throw this.explain(error, attempt.record.id);
    });
  }

  /** Hands one learner's attempts to another, running sandboxes and all. */
  async merge(from: string, to: string): Promise<void> {
    if (from === to) return;
    await this.noteMerge(from, to, () => this.around.store.learners.merge(from, to));
  }

  /** Without `store`, for a merge that is stored already. */
  async noteMerge(from: string, to: string, store?: () => Promise<void>): Promise<void> {
    const hand = async (): Promise<void> => {
      await store?.();
      // Their sockets are to attempts that are someone else's now.
      this.browsers.shutOut(from);
      for (const { record } of this.all()) if (record.learner === from) record.learner = to;
      for (const room of await this.classrooms.inMemory())
        for (const member of room.membersOf(from)) member.learner = to;
    };
    // None of theirs is made or loaded meanwhile.
    await this.beginning.run(from, () => this.loading(hand));
  }

  /** Deletes all that is stored of a learner, and destroys their sandboxes. */
  erase(learner: string): Promise<void> {
    return this.beginning.run(learner, () =>
      this.eraseWhere(
        ({ record }) => record.learner === learner,
        async () => {
          const erased = await this.around.store.learners.erase(learner);
          // Their sockets stay open for the last view.
          this.browsers.forget(learner);
          for (const room of await this.classrooms.inMemory()) {
            const ids = room.membersOf(learner).map(({ id }) => id);
            if (ids.length > 0) room.drop(ids);
          }
          return erased;
        },
      ),
    );
  }

  /** `remove` deletes the rows of the attempts that `goes` picks, and gives their ids. */
  async eraseWhere(goes: (attempt: Attempt) => boolean, remove: () => Promise<string[]>): Promise<void> {
    const gone = await this.loading(async () => {
      const ids = this.all()
        .filter(goes)
        .map(({ record }) => record.id);
      for (const id of ids) this.erased.set(id, true);
      const stored = await remove().catch((error: unknown) => {
        for (const id of ids) this.erased.delete(id);
        throw error;
      });
      // Asked again, since a member of a class may have made one meanwhile.
      const loaded = this.all().filter(goes);
      for (const { record } of loaded) {
        this.erased.set(record.id, true);
        this.live.delete(record.id);
      }
      for (const id of stored) forgetOwnChanges(id);
      return loaded;
    });
    await Promise.all(gone.map(abandon));
  }

  /** The true cause of a request's failure, if the attempt in its path was deleted under it. */
  explain(error: unknown, path: string): unknown {
    return path.split('/').some((part) => this.erased.has(part)) ? noSuchAttempt() : error;
  }

  async adoptActive(): Promise<void> {
    const active: Attempt[] = [];
    for (const id of await this.around.store.activeIds()) {
      const found = await this.load(id);
      if (found) active.push(found.attempt);
    }
    if (active.length > 0)
      logLine(
        'info',
        'server.adopting',
        `Taking over attempts that the last server left running: ${active.length}`,
      );
    // Sandboxes that run have their places before anyone who waited is given one.
    for (const attempt of active) if (attempt.record.status === 'ready') this.around.admission?.seat(attempt);
    for (const attempt of active) this.inBackground(adopt(attempt), attempt);
  }

  /** Of a charge that this replica has taken. Each keeps the place or the turn that it had. */
  async takeOver(active: { id: string; learner: string }[]): Promise<void> {
    const { store, admission } = this.around;
    const places = active.length > 0 ? await store.places.of(active.map(({ id }) => id)) : [];
    for (const { id, learner } of active)
      // Otherwise one that is just being made here could be taken for another server's.
      await this.beginning.run(learner, async () => {
        const { attempt } = (await this.load(id)) ?? {};
        if (!attempt || admission?.has(attempt) || !ACTIVE.includes(attempt.record.status)) return;
        const place = places.find(({ key }) => key === id);
        if (attempt.record.status === 'ready' || place?.seatedAt) admission?.seat(attempt, place);
        else admission?.rejoin(attempt, place);
        this.inBackground(adopt(attempt), attempt);
      });
  }

  /** Drops these from memory for another replica to take over, with their sandboxes as they are. */
  async handOver(theirs: () => Attempt[]): Promise<void> {
    const frozen = new Set<Attempt>();
    // A request that is under way may load one more meanwhile.
    for (let rest = theirs(); rest.length > 0; rest = theirs().filter((attempt) => !frozen.has(attempt)))
      await Promise.all(rest.map((attempt) => freeze(attempt).then(() => frozen.add(attempt))));
    if (frozen.size === 0) return;
    const journals = [...frozen].map((attempt) => {
      const { journal } = this.live.get(attempt.record.id) ?? {};
      const sandbox = attempt.site?.sandbox;
      if (sandbox) void this.around.lab.then(({ pool }) => pool.disown(sandbox.id));
      this.live.delete(attempt.record.id);
      attempt.move();
      return journal?.written();
    });
    await Promise.all([...journals, this.around.admission?.shared()]);
  }

  /** Those that have a place or wait for one. */
  placed(): Attempt[] {
    return this.all().filter((attempt) => this.around.admission?.has(attempt));
  }

  inBackground(work: Promise<void>, attempt?: Attempt): void {
    work.catch((error) => (attempt ?? this).around.log(messageOf(error)));
  }

  all(): Attempt[] {
    return [...this.live.values()].map(({ attempt }) => attempt);
  }

  forgetUnused(): void {
    for (const [id, { attempt, usedAt }] of this.live) {
      // One listener is the attempt's own rounds; any other is a page.
      const inUse = attempt.site ?? (attempt.isOccupied || attempt.listenerCount('change') > 1);
      if (this.around.admission?.has(attempt)) continue;
      if (!inUse && performance.now() - usedAt > KEEP_UNUSED_MS) this.live.delete(id);
    }
  }

  /** Saves every attempt and destroys its sandbox. */
  async close(): Promise<void> {
    this.closing = true;
    const { admission, onStop } = this.around;
    admission?.close();
    const pause = (attempt: Attempt): Promise<void> =>
      admission?.isWaiting(attempt) && onStop !== 'keep'
        ? admission.leave(attempt, 'paused')
        : shutDown(attempt);
    await Promise.all(
      this.all().map((attempt) => pause(attempt).catch((error) => this.around.log(messageOf(error)))),
    );
    await this.journalsWritten();
  }
}
