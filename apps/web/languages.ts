import { headers } from 'next/headers';

/** Best first. The server has already put `?lang=` and the remembered choice at the head of the list. */
export async function readerLanguages(): Promise<string[]> {
  return (await headers()).get('accept-language')?.split(',') ?? [];
}
