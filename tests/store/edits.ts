import { expect, test } from 'vitest';
import type { Edit } from '../../apps/core/workbench/files';
import { addEdit, pass, save, skip, undo } from './changes';
import { daysAgo, halfDone, startEmpty, type Subject, work } from './fixtures';

const saved = (path: string, text: string): Edit => ({ job: 'save', path, text });

export function editTests(subject: Subject) {
  startEmpty(subject);

  async function edited(...edits: Edit[]) {
    const id = await halfDone(subject);
    for (const [index, edit] of edits.entries()) await addEdit(subject.store, id, index + 1, edit);
    return id;
  }
  const numbersIn = async (id: string) => (await subject.store.edits.after(id)).map(({ seq }) => seq);
  const holding = (lastEdit: number) => ({ ...work('held'), manifest: { ...work('').manifest, lastEdit } });

  test('a save takes the place of the one before, unless a rename may have moved that text', async () => {
    const rename: Edit = { job: 'rename', path: '/tmp/a', to: '/tmp/b' };
    const exact = saved('/tmp/a', '\uFEFF\0🌱');
    const id = await edited(saved('/tmp/a', '1'), saved('/tmp/a', '2'), rename, saved('/tmp/a', '3'), exact);
    expect(await subject.store.edits.after(id)).toEqual([
      { seq: 2, ...saved('/tmp/a', '2') },
      { seq: 3, ...rename },
      { seq: 5, ...exact },
    ]);
  });

  test('a pass that was judged before an edit keeps it, though a save that held it came between', async () => {
    const { store } = subject;
    const id = await edited(saved('/tmp/a', 'judged'), saved('/tmp/b', 'later'));
    await save(store, id, 'tidy', holding(2));
    await pass(store, id, 'tidy', holding(1));
    expect(await numbersIn(id)).toEqual([2]);
  });

  test('they go with a skip, an undo and expiry, and count towards the quota until then', async () => {
    const { store } = subject;
    const id = await edited(saved('/tmp/a', 'mine'));
    await skip(store, id, 'tidy', holding(1), work('solved'));
    expect(await numbersIn(id)).toEqual([]);
    await addEdit(store, id, 2, saved('/tmp/a', 'on the solution'));
    await undo(store, id, 'tidy');
    expect(await numbersIn(id)).toEqual([]);

    const { storedBytes } = await store.upkeep.usage();
    await addEdit(store, id, 2, saved('/tmp/a', 'four'));
    expect((await store.upkeep.usage()).storedBytes).toBe(storedBytes + 4);
    await store.upkeep.expire(id, daysAgo(-1));
    expect(await numbersIn(id)).toEqual([]);
  });
}
