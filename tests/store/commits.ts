import { expect, test } from 'vitest';
import { changeWith, pass, skip, undo } from './changes';
import { halfDone, newAttempt, startEmpty, type Subject, textOf, work } from './fixtures';

export function commitTests(subject: Subject) {
  startEmpty(subject);
  const changeTo = (id: string, text: string) =>
    changeWith(subject.store, id, {
      row: { facts: { text } },
      writes: [{ kind: 'save', stepId: 'tidy', snapshot: work(text) }],
      journal: [{ stepId: 'tidy', at: new Date(), happening: { kind: 'hint', id: text } }],
    });
  const stateOf = async (id: string) => ({
    facts: (await subject.store.attempts.get(id))?.facts,
    files: textOf(await subject.store.snapshots.latest(id)),
    entries: await subject.client.journalEntry.count(),
  });

  test('one that was settled as lost never lands, and the one after it does', async () => {
    const { attempts } = subject.store;
    const id = await halfDone(subject);
    const before = await stateOf(id);
    const { version, change } = await changeTo(id, 'late');
    expect(await attempts.settle(id, version)).toBe(false);
    await expect(attempts.commit(id, version, change)).rejects.toThrow();
    expect(await attempts.settle(id, version)).toBe(false);
    expect(await stateOf(id)).toEqual(before);
    await attempts.commit(id, version + 2, change);
    expect(await stateOf(id)).toMatchObject({ files: 'late' });
  });

  test('one that landed is reported, and does not land twice', async () => {
    const { attempts } = subject.store;
    const id = await halfDone(subject);
    const { version, change } = await changeTo(id, 'landed');
    await attempts.commit(id, version, change);
    expect(await attempts.settle(id, version)).toBe(true);
    await expect(attempts.commit(id, version, change)).rejects.toThrow();
    expect(await stateOf(id)).toEqual({ facts: { text: 'landed' }, files: 'landed', entries: 2 });
  });

  test('progress counts a skip until it is taken back', async () => {
    const { store } = subject;
    const id = await halfDone(subject);
    const skipped = async () => (await store.attempts.progress('me')).demo?.skippedSteps;
    expect(await skipped()).toBeUndefined();
    await skip(store, id, 'tidy', work('mine'), work('solved'));
    expect(await skipped()).toBe(1);
    await undo(store, id, 'tidy');
    expect(await skipped()).toBeUndefined();
  });

  test.each([
    ['ahead', 'behind'],
    ['behind', 'ahead'],
  ])('a merge of %s into %s continues the attempt that got further', async (from, learner) => {
    const { store } = subject;
    const further = await halfDone(subject, 'ahead');
    await pass(store, further, 'tidy', work('tidied'));
    await newAttempt(store, 'behind');
    await store.learners.merge(from, learner);
    expect(await store.starts.chosenId({ learner, slug: 'demo' })).toBe(further);
    expect(await store.attempts.progress(learner)).toMatchObject({
      demo: { attemptId: further, passedSteps: 2 },
    });
  });
}
