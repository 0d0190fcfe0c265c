import { expect, test } from 'vitest';
import { Classroom } from '../../apps/lab/classes/classroom';
import { changeClass } from '../../apps/lab/classes/teaching';
import type { Catalog } from '../../apps/lab/lessons/catalog';
import type { StoredClass } from '../../apps/lab/store/class-store';
import { bundle, halfDone, startEmpty, type Subject, taughtClass } from './fixtures';

export function classTests(subject: Subject) {
  startEmpty(subject);
  const rows = () => {
    const { class: classes, member, message, miss, attempt, snapshot, journalEntry } = subject.client;
    return Promise.all([
      classes.count(),
      member.count(),
      message.count(),
      miss.count(),
      attempt.count(),
      snapshot.count(),
      journalEntry.count(),
    ]);
  };

  test('deleting one deletes every row of it, and none of another or of its members’ own work', async () => {
    await taughtClass(subject, 'other');
    await halfDone(subject, 'me');
    const before = await rows();
    const { classId, id } = await taughtClass(subject, 'me');
    for (const [index, count] of (await rows()).entries())
      expect(count).toBeGreaterThan(before[index] ?? NaN);
    expect(await subject.store.classes.outlines({ classId })).toMatchObject([{ id }]);
    await subject.store.classes.remove(classId);
    expect(await rows()).toEqual(before);
  });

  test('two members who turn out to be one learner become one, with the attempts and messages of both', async () => {
    const { client, store } = subject;
    const { classId, id } = await taughtClass(subject, 'laptop');
    const kept = await store.classes.addMember(classId, 'phone', 'Misaki');
    const { id: other } = await client.member.findFirstOrThrow({ where: { learner: 'laptop' } });
    await store.classes.mergeMembers(kept.id, [other]);
    await store.learners.merge('laptop', 'phone');
    expect(await client.member.findMany()).toMatchObject([{ id: kept.id, learner: 'phone' }]);
    expect(await store.attempts.get(id)).toMatchObject({ learner: 'phone', memberId: kept.id });
    expect(await client.message.count({ where: { memberId: kept.id } })).toBe(1);
  });

  test('two tabs that began from the same settings keep each other’s changes', async () => {
    const { classes } = subject.store;
    const { classId } = await taughtClass(subject);
    const get = (slug: string) => ({ ...bundle, slug });
    const catalog = { get, loaded: get } as Catalog;
    const room = new Classroom((await classes.load(classId)) as StoredClass, classes, catalog);
    const { name, lessons, size, solutions, opensAt, closesAt } = room.record;
    const base = { name, lessons, size, solutions, opensAt, closesAt };
    await changeClass(catalog, room, { ...base, name: 'Friday' }, base);
    await changeClass(catalog, room, { ...base, size: 9 }, base);
    expect((await classes.load(classId))?.record).toMatchObject({ name: 'Friday', size: 9 });
    await changeClass(catalog, room, base);
    expect(room.record).toMatchObject(base);
  });

  test('a learner who deletes their data leaves only the class and what was said to all', async () => {
    await taughtClass(subject, 'me');
    await subject.store.learners.erase('me');
    expect(await rows()).toEqual([1, 0, 1, 0, 0, 0, 0]);
  });
}
