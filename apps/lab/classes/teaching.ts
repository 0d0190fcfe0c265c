/** What an instructor does to a class. */
import { randomInt } from 'node:crypto';
import { isEqual, pickBy } from 'es-toolkit';
import { CODE_ALPHABET, CODE_LENGTH } from '../../core/classes/code';
import type { ClassSettings } from '../../core/classes/settings';
import { msg } from '../../core/messages/message';
import { Problem } from '../../core/problem';
import type { Attempts } from '../attempts/attempts';
import type { Catalog } from '../lessons/catalog';
import { type ClassRecord, type ClassStore, MESSAGES_KEPT } from '../store/class-store';
import { type Classroom, type Member, noSuchClass } from './classroom';

/** `kept` are lessons that may stay, although the site no longer serves them. */
function assertSound(
  catalog: Catalog,
  { lessons, opensAt, closesAt }: ClassSettings,
  kept: string[] = [],
): void {
  const unknown = lessons.find((slug) => !catalog.get(slug) && !kept.includes(slug));
  if (unknown !== undefined) {
    const why = catalog.loaded(unknown) ? 'class.lessonNeedsImage' : 'request.noLesson';
    throw new Problem(msg(why, { slug: unknown }), 'bad-request');
  }
  if (opensAt && closesAt && closesAt <= opensAt) throw new Problem(msg('class.dates'), 'bad-request');
}

export async function createClass(
  store: ClassStore,
  catalog: Catalog,
  instructorId: string,
  settings: ClassSettings & { id?: string },
): Promise<ClassRecord> {
  assertSound(catalog, settings);
  const code = Array.from({ length: CODE_LENGTH }, () => CODE_ALPHABET[randomInt(CODE_ALPHABET.length)]);
  const record = await store.create(instructorId, code.join(''), settings);
  return record.instructorId === instructorId ? record : noSuchClass();
}

/** With `base`, the settings that the instructor began from, only those that differ from it change. */
export function changeClass(
  catalog: Catalog,
  room: Classroom,
  given: ClassSettings,
  base?: ClassSettings,
): Promise<void> {
  return room.exclusively(async () => {
    const changes = pickBy(given, (value, name) => !base || !isEqual(value, base[name]));
    const settings = { ...room.record, ...changes };
    assertSound(catalog, settings, room.record.lessons);
    if (settings.size < room.members.size)
      throw new Problem(msg('class.tooSmall', { count: room.members.size }), 'conflict');
    room.record = await room.store.update(room.record.id, changes);
    room.notify();
  });
}

export function deleteClass(attempts: Attempts, room: Classroom): Promise<void> {
  return room.exclusively(() =>
    attempts.erase(
      ({ classId }) => classId === room.record.id,
      async () => {
        await room.store.remove(room.record.id);
        room.deleted = true;
        room.drop([...room.members.values()]);
      },
    ),
  );
}

export function memberWithId(room: Classroom, id: string): Member {
  const member = room.members.get(id);
  if (!member) throw new Problem(msg('class.noMember'), 'not-found');
  return member;
}

/** To each of those members, or else to all. */
export function sendMessage(room: Classroom, text: string, to?: string[]): Promise<void> {
  return room.exclusively(async () => {
    const memberIds = to ? [...new Set(to)].map((id) => memberWithId(room, id).id) : [null];
    // The board tells one message to several members from the next by its time.
    const sentAt = new Date(Math.max(Date.now(), (room.messages.at(-1)?.sentAt.getTime() ?? 0) + 1));
    const drafts = memberIds.map((memberId) => ({ classId: room.record.id, memberId, text, sentAt }));
    const sent = await room.store.addMessages(drafts);
    room.messages = [...room.messages, ...sent].slice(-MESSAGES_KEPT);
    room.notify();
  });
}
