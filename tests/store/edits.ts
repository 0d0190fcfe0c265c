import { expect, test } from 'vitest';
import type { Edit } from '../../apps/lab/store/edit-store';
import { daysAgo, halfDone, startEmpty, type Subject, work } from './fixtures';

const save = (path: string, text: string): Edit => ({ job: 'save', path, text });

export function editTests(subject: Subject) {
  startEmpty(subject);

  async function edited(...edits: Edit[]) {
    const id = await halfDone(subject);
    for (const [index, edit] of edits.entries()) await subject.store.edits.add(id, index + 1, edit);
    return id;
  }
  const numbersIn = async (id: string) => (await subject.store.edits.after(id)).map(({ seq }) => seq);
  const holding = (lastEdit: number) => ({ ...work('held'), manifest: { ...work('').manifest, lastEdit } });

  test('a save takes the place of the one before, unless a rename may have moved that text', async () => {
    const rename: Edit = { job: 'rename', path: '/tmp/a', to: '/tmp/b' };
    const exact = save('/tmp/a', '\uFEFF\0🌱');
    const id = await edited(save('/tmp/a', '1'), save('/tmp/a', '2'), rename, save('/tmp/a', '3'), exact);
    expect(await subject.store.edits.after(id)).toEqual([
      { seq: 2, ...save('/tmp/a', '2') },
      { seq: 3, ...rename },
      { seq: 5, ...exact },
    ]);
  });

  test('a pass that was judged before an edit keeps it, though a save that held it came between', async () => {
    const { store } = subject;
    const id = await edited(save('/tmp/a', 'judged'), save('/tmp/b', 'later'));
    await store.saveSnapshot(id, 'tidy', false, holding(2));
    await store.pass(id, { stepId: 'tidy', ahead: false }, 'prove', holding(1));
    expect(await numbersIn(id)).toEqual([2]);
  });

  test('they go with a skip, an undo and expiry, and count towards the quota until then', async () => {
    const { store } = subject;
    const id = await edited(save('/tmp/a', 'mine'));
    await store.skip(id, { stepId: 'tidy', snapshot: holding(1), replies: {} }, work('solved'), {
      stepId: null,
    });
    expect(await numbersIn(id)).toEqual([]);
    await store.edits.add(id, 2, save('/tmp/a', 'on the solution'));
    await store.undo(id, 'tidy', [], {});
    expect(await numbersIn(id)).toEqual([]);

    const { storedBytes } = await store.upkeep.usage();
    await store.edits.add(id, 2, save('/tmp/a', 'four'));
    expect((await store.upkeep.usage()).storedBytes).toBe(storedBytes + 4);
    await store.upkeep.expire(id, daysAgo(-1));
    expect(await numbersIn(id)).toEqual([]);
  });
}
