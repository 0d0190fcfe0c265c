import { expect, test } from 'vitest';
import { progressIn } from '../../apps/core/attempt/state';
import { storable } from '../../apps/lab/debrief/journal';
import { linkHash, openLink, readLink } from '../../apps/lab/learners/private-link';
import { KEPT } from '../../apps/lab/store/journal-store';
import { changeWith, commit } from './changes';
import { halfDone, makeLink, newAttempt, startEmpty, type Subject, work } from './fixtures';

export function learnerTests(subject: Subject) {
  startEmpty(subject);

  test('a journal takes any command, and past its limit drops only the oldest commands', async () => {
    const { client, store } = subject;
    const attemptId = await newAttempt(store, 'typist');
    const entry = (command: string) => ({
      stepId: 'fix',
      at: new Date(),
      happening: { kind: 'command' as const, command, durationMs: 1 },
    });
    await commit(store, attemptId, {
      journal: [{ stepId: 'fix', at: new Date(), happening: { kind: 'pass' } }],
    });
    await client.journalEntry.createMany({
      data: Array.from({ length: KEPT.commands }, (_, index) => ({ attemptId, ...entry(`echo ${index}`) })),
    });
    await store.journal.addCommand(attemptId, entry(storable('a\0b\ud800 \\u0000 🌱')));

    const told = (await store.journal.history(attemptId)).journal.map(({ happening }) => happening);
    expect(told).toHaveLength(KEPT.commands + 1);
    expect(told.slice(0, 2)).toMatchObject([{ kind: 'pass' }, { command: 'echo 1' }]);
    expect(told.at(-1)).toMatchObject({ command: 'a\uFFFDb\uFFFD \\u0000 🌱' });
  });

  test('a link’s row does not open it, and erasing a learner leaves no row of theirs, nor takes a late one', async () => {
    const { client, store } = subject;
    const fill = (id: string) =>
      changeWith(store, id, {
        steps: { fix: progressIn({ steps: {} }, 'fix') },
        writes: [
          { kind: 'begin', stepId: 'fix', snapshot: work('starter') },
          { kind: 'edit', seq: 1, edit: { job: 'delete', path: '/tmp/a' } },
        ],
        journal: [{ stepId: 'fix', at: new Date(), happening: { kind: 'pass' } }],
      }).then(async ({ version, change }) => {
        await store.attempts.commit(id, version, change);
        return { version, change };
      });
    const counts = () =>
      Promise.all([
        client.attempt.count(),
        client.snapshot.count(),
        client.stepProgress.count(),
        client.journalEntry.count(),
        client.privateLink.count(),
        client.edit.count(),
        client.browser.count({ where: { learner: { not: null } } }),
      ]);
    await fill(await newAttempt(store, 'stays'));
    await makeLink(subject, 'stays');
    const before = await counts();

    const id = await newAttempt(store, 'leaves');
    const { version, change } = await fill(id);
    const secret = await makeLink(subject, 'leaves');
    await openLink(store.learners, secret, 'phone');
    expect(await readLink(store.learners, secret)).toBe('leaves');
    const { hash } = await client.privateLink.findUniqueOrThrow({ where: { learner: 'leaves' } });
    await expect(readLink(store.learners, hash)).rejects.toThrow('replaced or revoked');

    await store.learners.erase('leaves');
    await Promise.allSettled([
      store.attempts.commit(id, version + 1, change),
      store.journal.addCommand(id, {
        stepId: 'fix',
        at: new Date(),
        happening: { kind: 'command', command: 'ls', durationMs: 1 },
      }),
    ]);
    expect(await counts()).toEqual(before);
  });

  const learnersOf = async (...browsers: string[]) =>
    (await subject.store.learners.standings(browsers)).map(({ learner }) => learner);

  test('revoking a link of the first release ends the cookie that it gave out, for good', async () => {
    const { client, store } = subject;
    const secret = 'a'.repeat(43);
    const hash = '45b9725c6e4e933203b7b333402ded05f46523482ceebceb224c5c27ca432357';
    await client.privateLink.create({ data: { hash, learner: 'me', sealed: new Uint8Array([1]) } });
    await openLink(store.learners, secret, 'phone');
    expect(await learnersOf('me', 'phone')).toEqual(['me', 'me']);

    expect(await store.learners.relink({ learner: 'me', browser: 'me' })).toBe('copied');
    await store.learners.replace({ learner: 'me', browser: 'me', successor: 'next' });
    expect(await store.learners.relink({ learner: 'me', browser: 'next' })).toEqual(['next']);
    await client.browser.updateMany({ data: { since: new Date(0) } });
    await store.learners.erase('someone else');
    expect(await learnersOf('me', 'next')).toEqual([undefined, 'me']);
    expect(await client.browser.count({ where: { hash: 'phone' } })).toBe(0);
  });

  test('a browser that opens a link, or makes one, while it is revoked does not stay in', async () => {
    const { learners } = subject.store;
    const secret = await makeLink(subject, 'me');
    await openLink(learners, secret, 'thief');
    const late = ['a', 'b', 'c', 'd'];
    await Promise.all([
      ...late.slice(0, 2).map((browser) => learners.admit(linkHash(secret), browser)),
      learners.relink({ learner: 'me', browser: 'me' }),
      ...late.slice(2).map((browser) => learners.admit(linkHash(secret), browser)),
    ]);
    expect(await learnersOf('thief', ...late)).not.toContain('me');
    expect(await learners.relink({ learner: 'me', browser: 'thief', link: 'y' })).toBe('ended');
    expect(await learners.linkMadeAt('me')).toBeUndefined();
  });

  test('a guest who revokes the link stays in, and the first browser is told of it', async () => {
    const { learners } = subject.store;
    await openLink(learners, await makeLink(subject, 'host'), 'guest');
    await learners.relink({ learner: 'host', browser: 'guest' });
    expect([await learners.hasGuests('host', 'host'), await learners.hasGuests('host', 'guest')]).toEqual([
      true,
      false,
    ]);
    await learners.relink({ learner: 'host', browser: 'host' });
    expect(await learners.hasGuests('host', 'host')).toBe(false);
  });

  test('learners who begin a new lesson at once share one copy of it', async () => {
    const learners = ['a', 'b', 'c', 'd', 'e', 'f'];
    await Promise.all(learners.map((learner) => halfDone(subject, learner)));
    expect(await subject.client.lessonVersion.count()).toBe(1);
    for (const learner of learners)
      expect(await subject.store.attempts.progress(learner)).toMatchObject({ demo: { passedSteps: 1 } });
  });
}
