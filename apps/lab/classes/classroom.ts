import { EventEmitter } from 'node:events';
import { union } from 'es-toolkit';
import pLimit from 'p-limit';
import { isActive, type Standing, type WarmUpView } from '../../core/classes/board';
import type { ClassState } from '../../core/classes/member-views';
import type { Lesson } from '../../core/lesson/schema';
import { msg } from '../../core/messages/message';
import { Problem } from '../../core/problem';
import type {
  AttemptOutline,
  ClassRecord,
  MemberRecord,
  MessageRecord,
  StoredClass,
} from '../store/class-store';
import { storedStanding } from './standing';

export interface Member extends MemberRecord {
  /** By slug, for the attempt that they would continue. */
  standings: Map<string, { standing: Standing; createdAt: Date }>;
}

export interface Membership {
  room: Classroom;
  member: Member;
}

export function noSuchClass(): never {
  throw new Problem(msg('class.missing'), 'not-found');
}

export function stateOf({ opensAt, closesAt }: ClassRecord): ClassState {
  const now = new Date();
  if (closesAt && now >= closesAt) return 'closed';
  return opensAt && now < opensAt ? 'upcoming' : 'open';
}

/** A class in memory. Its attempts report here as they change, so that a board asks the database nothing. */
export class Classroom extends EventEmitter<{ change: [] }> {
  record: ClassRecord;
  readonly members = new Map<string, Member>();
  /** Oldest first. */
  messages: MessageRecord[];
  /** By slug, for the board to show a lesson that the site has dropped. */
  readonly played = new Map<string, Lesson>();
  warmUp?: WarmUpView;
  deleted = false;
  private readonly turns = pLimit(1);

  constructor({ record, members, messages, attempts }: StoredClass) {
    super();
    this.setMaxListeners(0);
    this.record = record;
    this.messages = messages;
    for (const member of members) this.add(member);
    for (const attempt of attempts) this.recall(attempt);
  }

  private recall(attempt: AttemptOutline): void {
    const member = this.members.get(attempt.memberId ?? '');
    if (member) this.report(member, storedStanding(attempt), attempt.createdAt);
  }

  /** For what reads the class, stores a change and then takes it on. */
  exclusively<T>(work: () => Promise<T>): Promise<T> {
    return this.turns(() => (this.deleted ? noSuchClass() : work()));
  }

  changed(): void {
    this.emit('change');
  }

  add(record: MemberRecord): Member {
    const member = { ...record, standings: new Map() };
    this.members.set(member.id, member);
    this.changed();
    return member;
  }

  drop(ids: string[]): void {
    for (const id of ids) this.members.delete(id);
    this.messages = this.messages.filter(({ memberId }) => memberId === null || this.members.has(memberId));
    this.changed();
  }

  /** Its own, and then those since taken out of it in which a member has a standing that `counts`. */
  lessonsWith(counts: (standing: Standing) => boolean): string[] {
    const all = [...this.members.values()].flatMap(({ standings }) => [...standings.values()]);
    return union(
      this.record.lessons,
      all.flatMap(({ standing }) => (counts(standing) ? standing.lesson : [])),
    );
  }

  /** The first is the one that new attempts belong to. */
  membersOf(learner: string | undefined): Member[] {
    return [...this.members.values()].filter((member) => member.learner === learner);
  }

  /** A member's newest attempt stands for them, unless they have gone back to an older one. */
  report(member: Member, standing: Standing, createdAt: Date): void {
    const shown = member.standings.get(standing.lesson);
    const replaces =
      !shown ||
      shown.standing.attemptId === standing.attemptId ||
      (isActive(standing) === isActive(shown.standing) ? createdAt > shown.createdAt : isActive(standing));
    if (!replaces) return;
    member.standings.set(standing.lesson, { standing, createdAt });
    this.changed();
  }

  /** Throws unless a sandbox may start for the lesson now. */
  assertTakes(slug: string): void {
    const state = stateOf(this.record);
    if (state === 'upcoming') throw new Problem(msg('class.upcoming'), 'conflict');
    if (state === 'closed') throw new Problem(msg('class.closed'), 'conflict');
    if (!this.record.lessons.includes(slug)) throw new Problem(msg('class.otherLesson'), 'conflict');
  }
}
