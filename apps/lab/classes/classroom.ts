import { EventEmitter } from 'node:events';
import { groupBy, union } from 'es-toolkit';
import pLimit from 'p-limit';
import type { Standing, WarmUpView } from '../../core/classes/board';
import type { ClassState } from '../../core/classes/member-views';
import type { Lesson } from '../../core/lesson/schema';
import { msg } from '../../core/messages/message';
import { Problem } from '../../core/problem';
import type { Catalog } from '../lessons/catalog';
import type { ClassRecord, ClassStore, MemberRecord, MessageRecord, StoredClass } from '../store/class-store';
import { type Outline, standingOf } from './standing';

export interface Member extends MemberRecord {
  /** By id. */
  attempts: Map<string, Outline>;
  /** By slug. */
  standings: Map<string, Standing>;
  /** How many they have open on the class's own pages. */
  sockets: number;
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

interface ClassroomEvents {
  /** The board has something new to show. */
  change: [];
  /** So have the pages of that member, or of all. */
  notice: [Member?];
}

/** A class in memory. Its attempts report here as they change, so that a board asks the database nothing. */
export class Classroom extends EventEmitter<ClassroomEvents> {
  record: ClassRecord;
  /** By id, in the order of joining. */
  readonly members = new Map<string, Member>();
  /** Oldest first. */
  messages: MessageRecord[];
  /** By slug, for the board to show a lesson that the site has dropped. */
  readonly played = new Map<string, Lesson>();
  warmUp?: WarmUpView;
  deleted = false;
  /** How many its instructor has open. */
  sockets = 0;
  private readonly turns = pLimit(1);

  constructor(
    { record, members, messages, attempts }: StoredClass,
    readonly store: ClassStore,
    private readonly catalog: Pick<Catalog, 'loaded'>,
  ) {
    super();
    this.setMaxListeners(0);
    this.record = record;
    this.messages = messages;
    for (const member of members) this.add(member);
    for (const outline of attempts) this.report(this.members.get(outline.memberId ?? ''), outline);
  }

  /** For what reads the class, stores a change and then takes it on. */
  exclusively<T>(work: () => Promise<T>): Promise<T> {
    return this.turns(() => (this.deleted ? noSuchClass() : work()));
  }

  changed(): void {
    this.emit('change');
  }

  notify(member?: Member): void {
    this.emit('notice', member);
    this.changed();
  }

  add(record: MemberRecord): void {
    this.members.set(record.id, { ...record, attempts: new Map(), standings: new Map(), sockets: 0 });
    this.changed();
  }

  drop(members: Member[]): void {
    for (const { id } of members) this.members.delete(id);
    this.messages = this.messages.filter(({ memberId }) => memberId === null || this.members.has(memberId));
    for (const member of members) this.notify(member);
  }

  /** A private link can join two members into one learner. The first to have joined stays, with the work of both. */
  mergeMembers(): Promise<void> {
    return this.turns(async () => {
      for (const [member, ...others] of Object.values(
        groupBy([...this.members.values()], ({ learner }) => learner),
      )) {
        if (!member || others.length === 0) continue;
        const ids = others.map(({ id }) => id);
        await this.store.mergeMembers(member.id, ids);
        for (const message of this.messages)
          if (ids.includes(message.memberId ?? '')) message.memberId = member.id;
        for (const other of others)
          for (const [id, outline] of other.attempts) member.attempts.set(id, outline);
        this.drop(others);
        for (const stored of await this.store.outlines({ id: member.id }))
          this.report(
            member,
            Object.assign(member.attempts.get(stored.id) ?? stored, { chosenAt: stored.chosenAt }),
          );
        this.notify(member);
      }
    });
  }

  lesson(slug: string): Lesson | undefined {
    return this.catalog.loaded(slug)?.lesson ?? this.played.get(slug);
  }

  /** Its own, and then those since taken out of it in which a member has a standing that `counts`. */
  lessonsWith(counts: (standing: Standing) => boolean): string[] {
    const all = [...this.members.values()].flatMap(({ standings }) => [...standings.values()]);
    return union(
      this.record.lessons,
      all.filter(counts).map(({ lesson }) => lesson),
    );
  }

  memberOf(learner: string | undefined): Member | undefined {
    return [...this.members.values()].find((member) => member.learner === learner);
  }

  report(member: Member | undefined, outline: Outline): void {
    if (!member) return;
    const { id, slug } = outline;
    member.attempts.set(id, outline);
    const outlines = [...member.attempts.values()].filter((other) => other.slug === slug);
    member.standings.set(slug, standingOf(outlines, this.lesson(slug)));
    this.changed();
  }

  /** Why no sandbox may start for that lesson now, if none may. */
  refusalOf(slug: string): Problem | undefined {
    const state = stateOf(this.record);
    if (state !== 'open') return new Problem(msg(`class.${state}`), 'conflict');
    return this.record.lessons.includes(slug) ? undefined : new Problem(msg('class.otherLesson'), 'conflict');
  }
}
