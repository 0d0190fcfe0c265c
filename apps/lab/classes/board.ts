import { orderBy, uniq } from 'es-toolkit';
import {
  type Board,
  type BoardLesson,
  type BoardMember,
  type Group,
  isActive,
} from '../../core/classes/board';
import type { Lesson } from '../../core/lesson/schema';
import { quoted } from '../../core/lesson/views';
import { classSummary, messageView } from './class-views';
import type { Classroom } from './classroom';

const MESSAGES_SHOWN = 5;

function boardLesson(slug: string, lesson: Lesson | undefined): BoardLesson {
  const { title = slug, steps = [] } = lesson ?? {};
  return { slug, title, steps: steps.map(({ id, title }) => ({ id, title: quoted(title, {}) })) };
}

export function groupsOf(members: BoardMember[]): Group[] {
  const groups = new Map<string, Group>();
  for (const { id, standings } of members)
    for (const { lesson, obstacles } of standings)
      for (const obstacle of obstacles) {
        const key = `${lesson} ${obstacle.key}`;
        const group = groups.get(key) ?? { ...obstacle, lesson, members: [] };
        groups.set(key, group);
        group.members.push(id);
      }
  const shared = [...groups.values()].filter((group) => group.members.length > 1);
  return orderBy(shared, [(group) => group.members.length], ['desc']);
}

/** Made from memory alone. */
export function boardOf(room: Classroom, site: Pick<Board, 'capacity' | 'origin'>): Board {
  const { record } = room;
  const slugs = room.lessonsWith(isActive);
  // One message to several members is stored once for each, all with one time.
  const times = uniq(room.messages.map(({ sentAt }) => sentAt.getTime())).slice(-MESSAGES_SHOWN);
  const members = [...room.members.values()].map(({ id, name, handRaisedAt, standings }) => ({
    id,
    name,
    handRaisedAt: handRaisedAt?.getTime(),
    standings: slugs.flatMap((slug) => standings.get(slug) ?? []),
  }));
  return {
    now: Date.now(),
    class: classSummary(record, members.length),
    ...site,
    lessons: slugs.map((slug) => boardLesson(slug, room.lesson(slug))),
    members,
    groups: groupsOf(members),
    messages: room.messages
      .filter(({ sentAt }) => times.includes(sentAt.getTime()))
      .map((message) => ({ ...messageView(message), memberId: message.memberId ?? undefined })),
    warmUp: room.warmUp && { ...room.warmUp },
  };
}
