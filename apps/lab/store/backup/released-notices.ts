import type { Key } from '../../../core/messages/message';

/** The sentences that release 0.1.0 stored where the server now reads a key. Migration 0008 has the same. */
export const RELEASED_NOTICES: ReadonlyMap<string | null, Key> = new Map(
  Object.entries<Key>({
    'You started another lesson, so this one was saved and paused to make room. Resume whenever you like.':
      'stopped.displaced',
    'This page was closed while you waited, so your turn went to someone else. Resume to join the queue again.':
      'stopped.gone',
    'Your turn was given up, and nothing is lost. Resume to join the queue again.': 'stopped.left',
    'The sandbox reached the longest time that one may run. Your work is saved: resume to carry on in a new one.':
      'stopped.life',
    'To make room for this lesson, the sandbox that you used least recently was saved and paused.':
      'notice.madeRoom',
  }),
);
