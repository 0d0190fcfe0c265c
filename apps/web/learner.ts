import { cookies } from 'next/headers';
import { notFound } from 'next/navigation';
import { cache } from 'react';
import type { MembershipView } from '../core/classes/member-views';
import { LEARNER_COOKIE, services } from '../core/services';
import type { AttemptView } from '../core/views';
import { HOST_ONLY } from '../core/your-data';
import { readerLanguages } from './languages';

export async function learnerCookie(): Promise<string | undefined> {
  const jar = await cookies();
  return (jar.get(HOST_ONLY + LEARNER_COOKIE) ?? jar.get(LEARNER_COOKIE))?.value;
}

export const ownAttempt = cache(
  async (id: string): Promise<AttemptView> =>
    (await services().attempt(await learnerCookie(), id, await readerLanguages())) ?? notFound(),
);

export const ownMembership = cache(
  async (id: string): Promise<MembershipView> =>
    (await services().membership(await learnerCookie(), id, await readerLanguages())) ?? notFound(),
);
