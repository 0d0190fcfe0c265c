import { expect, test } from 'vitest';
import { begin, pass, passedSteps, rewind, save, skip, undo } from './changes';
import { halfDone, newAttempt, startEmpty, type Subject, textOf, work } from './fixtures';

export function snapshotTests(subject: Subject) {
  startEmpty(subject);
  const kept = async () =>
    (await subject.client.snapshot.findMany({ orderBy: { id: 'asc' } })).map(
      ({ stepId, stepStart, spare }) => `${stepId} ${stepStart ? 'start' : spare ? 'spare' : 'save'}`,
    );

  test('are stored compressed, and come back as they were', async () => {
    const { store } = subject;
    const id = await newAttempt(store, 'me');
    const snapshot = { ...work('resource {}\n'.repeat(10_000)), earlierFiles: new Uint8Array(50_000) };
    await begin(store, id, 'fix', snapshot);
    expect(await store.snapshots.latest(id)).toEqual(snapshot);
    expect((await store.upkeep.usage()).storedBytes).toBeLessThan(5000);
  });

  test('one is kept for each step, and the latest two saves', async () => {
    const { store } = subject;
    const id = await halfDone(subject);
    for (const text of ['3', '4', '5']) await save(store, id, 'tidy', work(text));
    expect(await kept()).toEqual(['fix start', 'tidy start', 'tidy spare', 'tidy save']);
    expect(textOf(await store.snapshots.latest(id))).toBe('5');
    await pass(store, id, 'tidy', work('tidied'));
    expect(await kept()).toEqual(['fix start', 'tidy start', 'prove start']);
    await save(store, id, 'prove', work('6'));
    await save(store, id, 'prove', work('7'));
    await rewind(store, id, 'tidy');
    expect(await kept()).toEqual(['fix start', 'tidy start']);
    expect(await passedSteps(store, id)).toEqual(['fix']);
  });

  test('a damaged save gives way to the one before, but never to another step’s', async () => {
    const { client, store } = subject;
    const id = await halfDone(subject);
    const damage = (where: object) =>
      client.snapshot.updateMany({ where, data: { files: new Uint8Array([0x1f, 0x8b, 8]) } });
    await damage({ stepStart: false, spare: false });
    expect(await store.snapshots.latest(id)).toEqual({ ...work('older'), standsIn: true });
    await damage({ stepId: 'tidy' });
    await expect(store.snapshots.latest(id)).rejects.toThrow('This saved work is damaged');
  });

  test('one of format 1 opens as it is', async () => {
    const id = await halfDone(subject);
    await subject.client.snapshot.updateMany({
      data: { manifest: { format: 1 }, files: Buffer.from('plain') },
    });
    expect(textOf(await subject.store.snapshots.latest(id))).toBe('plain');
  });

  test('one of a later format is refused by name', async () => {
    const id = await halfDone(subject);
    await subject.client.snapshot.updateMany({ data: { manifest: { format: 3 } } });
    await expect(subject.store.snapshots.latest(id)).rejects.toThrow('saved by a newer version');
  });

  test('a pass whose snapshot cannot be stored is not stored either', async () => {
    const { store } = subject;
    const id = await halfDone(subject);
    const snapshot = work('tidied');
    snapshot.manifest.facts = { unstorable: '\0' };
    await expect(pass(store, id, 'tidy', snapshot)).rejects.toThrow();
    expect(await passedSteps(store, id)).toEqual(['fix']);
    expect(textOf(await store.snapshots.latest(id))).toBe('latest');
  });

  test('undoing a skip of the last step takes back that finish, and no earlier one', async () => {
    const { store } = subject;
    const id = await newAttempt(store, 'me');
    for (const stepId of ['fix', 'tidy']) await pass(store, id, stepId, work(stepId));
    const finished = async () => (await store.attempts.progress('me')).demo?.finished;
    const skipAndUndo = async () => {
      await skip(store, id, 'prove', work('mine'), work('solved'));
      expect(await finished()).toBe(true);
      await undo(store, id, 'prove');
      expect(textOf(await store.snapshots.latest(id))).toBe('mine');
      return finished();
    };
    expect(await skipAndUndo()).toBe(false);
    await pass(store, id, 'prove', work('proved'));
    await rewind(store, id, 'prove');
    expect(await skipAndUndo()).toBe(true);
  });
}
