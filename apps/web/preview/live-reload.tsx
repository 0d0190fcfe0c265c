'use client';

import { useRouter } from 'next/navigation';
import { useEffect } from 'react';
import { watchSocket } from '../api/watch-socket';

/** Draws the page again when any lesson changes. Next leaves a 404 page only by a `whole` reload. */
export function LiveReload({ version, whole }: { version: string; whole?: boolean }): null {
  const router = useRouter();
  useEffect(
    () =>
      watchSocket(
        'SOCKET /preview',
        {},
        {
          onView(latest) {
            if (latest.version === version) return;
            if (whole) location.reload();
            else router.refresh();
          },
        },
      ),
    [version, whole, router],
  );
  return null;
}
