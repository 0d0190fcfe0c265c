import type { Key } from '../../core/messages/message';

/** Why an attempt has no sandbox, when neither its learner nor idleness stopped it. Stored as its notice. */
export const REASONS = {
  displaced: 'stopped.displaced',
  gone: 'stopped.gone',
  left: 'stopped.left',
  life: 'stopped.life',
} satisfies Record<string, Key>;

export const MADE_ROOM: Key = 'notice.madeRoom';

export const isReason = (notice: string | null): notice is string =>
  Object.values(REASONS).some((reason) => reason === notice);
