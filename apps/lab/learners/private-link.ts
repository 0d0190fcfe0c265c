/** A link's secret lets a browser in as its learner. Only the link itself holds it. */
import { hkdfSync, randomBytes } from 'node:crypto';
import { msg } from '../../core/messages/message';
import { Problem } from '../../core/problem';
import type { LearnerStore } from '../store/learner-store';

export const newSecret = (): string => randomBytes(32).toString('base64url');

export function linkHash(secret: string): string {
  return Buffer.from(hkdfSync('sha256', secret, 'tfgarden private link', 'lookup', 32)).toString('hex');
}

function spentLink(): never {
  throw new Problem(msg('link.invalid'), 'not-found');
}

/** Gives its learner. */
export async function readLink(store: LearnerStore, secret: string): Promise<string> {
  return (await store.linkedLearner(linkHash(secret))) ?? spentLink();
}

/** Makes that browser the link's learner's, until the link is revoked or replaced. */
export async function openLink(store: LearnerStore, secret: string, browser: string): Promise<void> {
  if (!(await store.admit(linkHash(secret), browser))) spentLink();
}
