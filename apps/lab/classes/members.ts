/** Who is in a class, and what a member does there besides the lessons. */
import { MAX_MEMBER_NAME } from '../../core/classes/limits';
import { fitsMemberName, tidyLine } from '../../core/classes/settings';
import { msg } from '../../core/messages/message';
import { Problem } from '../../core/problem';
import type { Attempts } from '../attempts/attempts';
import type { MemberRecord } from '../store/class-store';
import { type Classroom, type Member, type Membership, stateOf } from './classroom';

const sameName = new Intl.Collator('en', { sensitivity: 'accent' });

async function change(
  { room, member }: Membership,
  patch: Partial<Pick<MemberRecord, 'name' | 'handRaisedAt' | 'dismissed'>>,
): Promise<void> {
  await room.store.updateMember(member.id, patch);
  Object.assign(member, patch);
  room.notify(member);
}

/** Someone who has joined already changes their name. */
export function join(room: Classroom, learner: string, typed: string): Promise<void> {
  return room.exclusively(async () => {
    const name = tidyLine(typed);
    if (!fitsMemberName(name))
      throw new Problem(msg('class.badName', { count: MAX_MEMBER_NAME }), 'bad-request');
    if (stateOf(room.record) === 'closed') throw new Problem(msg('class.closed'), 'conflict');
    const member = room.memberOf(learner);
    if (!member && room.members.size >= room.record.size) throw new Problem(msg('class.full'), 'conflict');
    if (
      [...room.members.values()].some((other) => other !== member && sameName.compare(other.name, name) === 0)
    )
      throw new Problem(msg('class.nameTaken'), 'conflict');
    if (member) await change({ room, member }, { name });
    else room.add(await room.store.addMember(room.record.id, learner, name));
  });
}

export function setHand(membership: Membership, raised: boolean): Promise<void> {
  const { room, member } = membership;
  return room.exclusively(() =>
    change(membership, { handRaisedAt: raised ? (member.handRaisedAt ?? new Date()) : null }),
  );
}

export function dismissMessage(membership: Membership, id: string): Promise<void> {
  const { room, member } = membership;
  return room.exclusively(() => {
    const dismissed = room.messages
      .map((message) => message.id)
      .filter((one) => one === id || member.dismissed.includes(one));
    return change(membership, { dismissed });
  });
}

/** Their attempts in the class go with them. */
export function removeMember(attempts: Attempts, room: Classroom, member: Member): Promise<void> {
  return room.exclusively(() =>
    attempts.erase(
      ({ classId, learner }) => classId === room.record.id && learner === member.learner,
      () => room.store.removeMembers([member.id]).then(() => room.drop([member])),
    ),
  );
}
