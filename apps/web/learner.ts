import { cookies } from 'next/headers';
import { LEARNER_COOKIE } from '../core/services';
import { HOST_ONLY } from '../core/your-data';

export async function learnerCookie(): Promise<string | undefined> {
  const jar = await cookies();
  return (jar.get(HOST_ONLY + LEARNER_COOKIE) ?? jar.get(LEARNER_COOKIE))?.value;
}
