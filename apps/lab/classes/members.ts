/** Who is in a class, and what a member does there besides the lessons. */
import { MAX_MEMBER_NAME } from '../../core/classes/limits';
import { fitsMemberName, tidyLine } from '../../core/classes/settings';
import { msg } from '../../core/messages/message';
import { Problem } from '../../core/problem';
import type { Attempts } from '../attempts/attempts';
import type { MemberRecord } from '../store/class-store';
import { type Classroom, type Member, type Membership, stateOf } from './classroom';

const sameName = new Intl.Collator('en', { sensitivity: 'accent' });

/** Redraws the board, and the pages of one member or of all. */
export function showChange(attempts: Attempts, room: Classroom, member?: Member): void {
  room.changed();
  for (const attempt of attempts.madeIn(room, member)) attempt.changed();
}

async function change(
  attempts: Attempts,
  { room, member }: Membership,
  patch: Partial<Pick<MemberRecord, 'name' | 'handRaisedAt' | 'readUpTo'>>,
): Promise<void> {
  await attempts.around.store.classes.updateMember(member.id, patch);
  Object.assign(member, patch);
  showChange(attempts, room, member);
}

/** Someone who has joined already changes their name. */
export function join(attempts: Attempts, room: Classroom, learner: string, typed: string): Promise<void> {
  return room.exclusively(async () => {
    const name = tidyLine(typed);
    if (!fitsMemberName(name))
      throw new Problem(msg('class.badName', { count: MAX_MEMBER_NAME }), 'bad-request');
    if (stateOf(room.record) === 'closed') throw new Problem(msg('class.closed'), 'conflict');
    const [member] = room.membersOf(learner);
    if (!member && room.members.size >= room.record.size) throw new Problem(msg('class.full'), 'conflict');
    if (
      [...room.members.values()].some((other) => other !== member && sameName.compare(other.name, name) === 0)
    )
      throw new Problem(msg('class.nameTaken'), 'conflict');
    if (member) await change(attempts, { room, member }, { name });
    else room.add(await attempts.around.store.classes.addMember(room.record.id, learner, name));
  });
}

export function setHand(attempts: Attempts, membership: Membership, raised: boolean): Promise<void> {
  const { room, member } = membership;
  return room.exclusively(() =>
    change(attempts, membership, { handRaisedAt: raised ? (member.handRaisedAt ?? new Date()) : null }),
  );
}

/** Dismisses a message, and those before it. */
export function markRead(attempts: Attempts, membership: Membership, messageId: string): Promise<void> {
  const { room, member } = membership;
  return room.exclusively(async () => {
    const sentAt = room.messages.find(({ id }) => id === messageId)?.sentAt;
    if (sentAt && sentAt > (member.readUpTo ?? new Date(0)))
      await change(attempts, membership, { readUpTo: sentAt });
  });
}

/** Their attempts in the class go with them. */
export function removeMembers(attempts: Attempts, room: Classroom, members: Member[]): Promise<void> {
  const ids = members.map(({ id }) => id);
  return room.exclusively(() =>
    attempts.eraseWhere(
      ({ record }) => ids.includes(record.memberId ?? ''),
      async () => {
        const erased = await attempts.around.store.classes.removeMembers(ids);
        room.drop(ids);
        return erased;
      },
    ),
  );
}
