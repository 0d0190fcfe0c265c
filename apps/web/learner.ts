import { cookies } from 'next/headers';
import { notFound } from 'next/navigation';
import { cache } from 'react';
import type { MembershipView } from '../core/classes/member-views';
import { LEARNER_COOKIE, lent, type Services } from '../core/services';
import type { AttemptView } from '../core/views';
import { HOST_ONLY } from '../core/your-data';
import { readerLanguages } from './languages';

export async function services(): Promise<Services> {
  const jar = await cookies();
  if (!lent.tfgardenServices) throw new Error('These pages are served by `tfgarden serve`.');
  const cookie = (jar.get(HOST_ONLY + LEARNER_COOKIE) ?? jar.get(LEARNER_COOKIE))?.value;
  return lent.tfgardenServices({ cookie, languages: await readerLanguages() });
}

export const ownAttempt = cache(
  async (id: string): Promise<AttemptView> => (await (await services()).attempt(id)) ?? notFound(),
);

export const ownMembership = cache(
  async (id: string): Promise<MembershipView> => (await (await services()).membership(id)) ?? notFound(),
);
