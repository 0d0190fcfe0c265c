import { attempt as tryTo, difference } from 'es-toolkit';
import { read } from '../api/client';
import { forgetKeys, heedFarewell, leaveFor, UNSAVED_KEY } from '../api/forget';

/** An attempt can go while no page of it is open: with its class, by expiry, or from another browser. */
export async function tidyStorage(): Promise<void> {
  // Where their work would be, they are told why it is gone. A fragment may be a new private link.
  if (heedFarewell() && !location.hash && /^\/($|attempts|classes|your-data)/.test(location.pathname))
    return leaveFor('/your-data');
  const [, keys] = tryTo(() => Object.keys(localStorage));
  const kept = (keys ?? []).flatMap((key) => (key.startsWith(UNSAVED_KEY) ? key.split(':', 2).slice(1) : []));
  if (kept.length === 0) return;
  const data = await read('GET /learner', {}).catch(() => undefined);
  if (!data) return;
  const own = data.attempts.map(({ id }) => id);
  for (const id of difference(kept, own)) forgetKeys(`${UNSAVED_KEY}${id}:`);
}
