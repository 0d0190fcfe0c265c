/** What an instructor does to a class. */
import { randomInt } from 'node:crypto';
import { CODE_ALPHABET, CODE_LENGTH } from '../../core/classes/code';
import { EXTENSION_MINUTES } from '../../core/classes/limits';
import type { ClassSettings } from '../../core/classes/settings';
import { stepsBefore } from '../../core/lesson/bundle';
import { msg } from '../../core/messages/message';
import { Problem } from '../../core/problem';
import type { Attempt, Surroundings } from '../attempts/attempt';
import type { Attempts } from '../attempts/attempts';
import { type ClassRecord, MESSAGES_KEPT } from '../store/class-store';
import type { Classroom, Member } from './classroom';
import { showChange } from './members';

/** `kept` are lessons that may stay, although the site no longer serves them. */
function assertSound(
  { catalog }: Surroundings,
  { lessons, opensAt, closesAt }: ClassSettings,
  kept: string[] = [],
): void {
  const unknown = lessons.find((slug) => !catalog.get(slug) && !kept.includes(slug));
  if (unknown !== undefined) throw new Problem(msg('request.noLesson', { slug: unknown }), 'bad-request');
  if (opensAt && closesAt && closesAt <= opensAt) throw new Problem(msg('class.dates'), 'bad-request');
}

export async function createClass(
  around: Surroundings,
  instructorId: string,
  settings: ClassSettings,
): Promise<ClassRecord> {
  assertSound(around, settings);
  const code = Array.from({ length: CODE_LENGTH }, () => CODE_ALPHABET[randomInt(CODE_ALPHABET.length)]);
  return around.store.classes.create(instructorId, code.join(''), settings);
}

export function changeClass(attempts: Attempts, room: Classroom, settings: ClassSettings): Promise<void> {
  return room.exclusively(async () => {
    assertSound(attempts.around, settings, room.record.lessons);
    if (settings.size < room.members.size)
      throw new Problem(msg('class.tooSmall', { count: room.members.size }), 'conflict');
    room.record = await attempts.around.store.classes.update(room.record.id, settings);
    showChange(attempts, room);
  });
}

export function deleteClass(attempts: Attempts, room: Classroom): Promise<void> {
  return room.exclusively(() =>
    attempts.eraseWhere(
      ({ enrolment }) => enrolment?.room === room,
      async () => {
        const erased = await attempts.around.store.classes.remove(room.record.id);
        room.deleted = true;
        room.drop([...room.members.keys()]);
        return erased;
      },
    ),
  );
}

export function memberOf(room: Classroom, id: string): Member {
  const member = room.members.get(id);
  if (!member) throw new Problem(msg('class.noMember'), 'not-found');
  return member;
}

/** To each of those members, or else to all. */
export function sendMessage(attempts: Attempts, room: Classroom, text: string, to?: string[]): Promise<void> {
  return room.exclusively(async () => {
    const memberIds = to ? [...new Set(to)].map((id) => memberOf(room, id).id) : [null];
    // A member dismisses messages up to a time, so no two that they get may share one.
    const sentAt = new Date(Math.max(Date.now(), (room.messages.at(-1)?.sentAt.getTime() ?? 0) + 1));
    const drafts = memberIds.map((memberId) => ({ classId: room.record.id, memberId, text, sentAt }));
    const sent = await attempts.around.store.classes.addMessages(drafts);
    room.messages = [...room.messages, ...sent].slice(-MESSAGES_KEPT);
    showChange(attempts, room);
  });
}

/** For one member's running sandboxes, or else for all. Returns how many there were. */
export function extendTime(attempts: Attempts, room: Classroom, member?: Member): number {
  const running = attempts.madeIn(room, member).filter(({ site }) => site);
  for (const attempt of running) attempt.grant(EXTENSION_MINUTES * 60_000);
  return running.length;
}

/** Only the learner can take it, since it drops their work. */
export function offerRewind(attempt: Attempt, stepId: string): void {
  const { bundle, record, enrolment } = attempt;
  const reached = [...stepsBefore(bundle.lesson, record.stepId).map(({ id }) => id), record.stepId];
  if (!reached.includes(stepId)) throw new Problem(msg('step.notReached'), 'conflict');
  if (!attempt.site || !enrolment) throw new Problem(msg('class.notRunning'), 'conflict');
  enrolment.rewindOffer = stepId;
  attempt.changed();
}
