import { LRUCache } from 'lru-cache';
import { goneAttempt } from '../../core/attempt/decide';
import type { StoredAttempt } from '../../core/attempt/stored';
import { KeyedLimit } from '../shared/keyed-limit';
import type { Attempt } from '../attempts/attempt';
import type { Catalog } from '../lessons/catalog';
import type { ClassStore } from '../store/class-store';
import { Classroom, type Membership, noSuchClass } from './classroom';
import { Enrolment } from './enrolment';

const ID = /^[0-9a-f-]{36}$/;
const KEEP_UNUSED_MS = 10 * 60_000;

/** The one way to a class, and so the one place that says whose it is. */
export class Classrooms {
  /** A room lasts while an attempt, a socket or a request holds it, so there are never two of one class. */
  private readonly rooms = new Map<string, WeakRef<Classroom>>();
  private readonly recent = new LRUCache<string, Classroom>({
    max: 100,
    ttl: KEEP_UNUSED_MS,
    ttlAutopurge: true,
  });
  private readonly loading = new KeyedLimit(1);
  private readonly enrolments = new WeakMap<Attempt, Enrolment>();

  /** `isOurs` is false for a class that another replica has. */
  constructor(
    private readonly store: ClassStore,
    private readonly catalog: Catalog,
    private readonly isOurs: (id: string) => boolean = () => true,
  ) {}

  /** For each attempt that comes into memory. */
  async follow(attempt: Attempt, stored: StoredAttempt): Promise<void> {
    if (!attempt.classId) return;
    const room = await this.find(attempt.classId);
    const member = room?.members.get(stored.memberId ?? '') ?? room?.memberOf(attempt.learner);
    // It was deleted meanwhile, with its member.
    if (!room || !member) throw goneAttempt('erased');
    this.enrolments.set(attempt, new Enrolment(attempt, stored, room, member));
  }

  /** Nothing, if it was made in no class. */
  enrolmentOf(attempt: Attempt): Enrolment | undefined {
    return this.enrolments.get(attempt);
  }

  isWarming(id: string): boolean {
    return this.rooms.get(id)?.deref()?.warmUp !== undefined;
  }

  /** For a class that another replica may change from now on. */
  forget(id: string): void {
    const room = this.rooms.get(id)?.deref();
    if (room) room.warmUp = undefined;
    this.rooms.delete(id);
    this.recent.delete(id);
  }

  /** That learner's, in every room that may hold what was stored before this call. */
  async inMemory(learner: string): Promise<Membership[]> {
    await this.loading.settled();
    for (const [id, held] of this.rooms) if (!held.deref()) this.rooms.delete(id);
    return [...this.rooms.values()].flatMap((held) => {
      const room = held.deref();
      const member = room?.memberOf(learner);
      return room && member ? { room, member } : [];
    });
  }

  /** Another instructor's class cannot be told from one that does not exist. */
  async taughtBy(instructorId: string, id: string): Promise<Classroom> {
    const room = await this.find(id);
    return room?.record.instructorId === instructorId ? room : noSuchClass();
  }

  async joinedBy(learner: string | undefined, id: string): Promise<Membership> {
    const room = await this.find(id);
    const member = room?.memberOf(learner);
    return room && member ? { room, member } : noSuchClass();
  }

  async withCode(code: string): Promise<Classroom | undefined> {
    return this.find(await this.store.idByCode(code));
  }

  private async load(id: string): Promise<Classroom | undefined> {
    const stored = await this.store.load(id);
    const room = stored && new Classroom(stored, this.store, this.catalog);
    await room?.mergeMembers();
    if (room) this.rooms.set(id, new WeakRef(room));
    return room;
  }

  private async find(id: string | undefined): Promise<Classroom | undefined> {
    if (id === undefined || !ID.test(id) || !this.isOurs(id)) return undefined;
    const room = await this.loading.run(id, async () => this.rooms.get(id)?.deref() ?? this.load(id));
    if (!room || room.deleted) return undefined;
    this.recent.set(id, room);
    return room;
  }
}
