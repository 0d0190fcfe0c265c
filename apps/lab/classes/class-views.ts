import { uniqBy } from 'es-toolkit';
import type { ClassSummary } from '../../core/classes/board';
import type {
  ClassHeading,
  ClassMessage,
  Invitation,
  MemberEvents,
  MemberNotes,
  MembershipSummary,
  MembershipView,
} from '../../core/classes/member-views';
import type { Bundle } from '../../core/lesson/bundle';
import { hashOf } from '../shared/hash';
import type { Catalog } from '../lessons/catalog';
import { summaryFor } from '../lessons/catalog-views';
import type { ClassRecord, ClassStore, MessageRecord } from '../store/class-store';
import type { Store } from '../store/store';
import { type Classroom, type Member, type Membership, stateOf } from './classroom';

/** More would push the terminal off a small screen. The class's page has them all. */
const MESSAGES_SHOWN = 3;

function headingOf(record: ClassRecord): ClassHeading {
  const { id, name, opensAt, closesAt } = record;
  return {
    id,
    name,
    state: stateOf(record),
    opensAt: opensAt?.toISOString(),
    closesAt: closesAt?.toISOString(),
  };
}

export function classSummary(record: ClassRecord, memberCount: number): ClassSummary {
  const { code, lessons, size, solutions } = record;
  return { ...headingOf(record), code, lessons, size, solutions, memberCount };
}

export function invitationTo(room: Classroom, learner: string): Invitation {
  const { record, members } = room;
  return {
    ...headingOf(record),
    lessonCount: record.lessons.length,
    full: members.size >= record.size,
    joinedAs: room.memberOf(learner)?.name,
  };
}

export function messageView({ id, text, sentAt, memberId }: MessageRecord): ClassMessage {
  return { id, text, sentAt: sentAt.toISOString(), toAll: memberId === null };
}

function messagesFor({ room, member }: Membership): ClassMessage[] {
  return room.messages.filter(({ memberId }) => memberId === null || memberId === member.id).map(messageView);
}

export function notesFor(membership: Membership): MemberNotes {
  const { room, member } = membership;
  const unread = messagesFor(membership).filter(({ id }) => !member.dismissed.includes(id));
  const { id, name } = room.record;
  return { id, name, handRaised: member.handRaisedAt !== null, messages: unread.slice(-MESSAGES_SHOWN) };
}

export function memberEvents(room: Classroom, joined: Member): MemberEvents {
  const member = room.memberOf(joined.learner);
  const revision = hashOf([
    headingOf(room.record),
    room.record.lessons,
    member && messagesFor({ room, member }).length,
  ]);
  return { ...notesFor({ room, member: member ?? joined }), revision, removed: member ? undefined : true };
}

/** A member may read an unlisted lesson only while the class has it, and has opened. */
export function lessonsOpenTo({ room: { record } }: Membership, catalog: Catalog): Bundle[] {
  return stateOf(record) === 'upcoming' ? [] : record.lessons.flatMap((slug) => catalog.get(slug) ?? []);
}

export async function membershipView(
  membership: Membership,
  { catalog, store }: { catalog: Catalog; store: Store },
  languages: string[],
): Promise<MembershipView> {
  const { room, member } = membership;
  return {
    ...headingOf(room.record),
    memberName: member.name,
    lessons: lessonsOpenTo(membership, catalog).map((bundle) => summaryFor(bundle, languages)),
    progress: await store.attempts.progress(member.learner, member.id),
    messages: messagesFor(membership),
  };
}

export async function membershipsOf(store: ClassStore, learner: string): Promise<MembershipSummary[]> {
  const members = uniqBy(await store.joinedBy(learner), ({ classId }) => classId);
  return members.map(({ name, class: record }) => ({
    ...headingOf(record),
    memberName: name,
    lessons: record.lessons,
  }));
}
