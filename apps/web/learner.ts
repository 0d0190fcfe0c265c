import { cookies } from 'next/headers';
import { LEARNER_COOKIE } from '../core/services';

export async function learnerCookie(): Promise<string | undefined> {
  return (await cookies()).get(LEARNER_COOKIE)?.value;
}
