import { messageOf } from '../../../core/problem';
import { outages, PING_TIMEOUT_MS } from '../../host/outages';
import type { Engine } from './engine-client';

/** An engine that will not start is not tried again at every ping. */
const REVIVE_EVERY_MS = 30_000;

/** dockerode takes a signal here, though its typings do not say so. */
interface PingClient {
  ping(options: { abortSignal: AbortSignal }): Promise<unknown>;
}

/** Reports on the engine, and starts our own again if it dies, until the returned function is called. */
export function watchEngine({ docker, revive }: Engine, log: (message: string) => void): () => Promise<void> {
  let reviving: Promise<void> | undefined;
  let notBefore = 0;

  function tryToRevive(): void {
    if (performance.now() < notBefore) return;
    reviving ??= revive?.()
      .catch((cause: unknown) => {
        notBefore = performance.now() + REVIVE_EVERY_MS;
        log(messageOf(cause));
      })
      .finally(() => (reviving = undefined));
  }

  const stop = outages.watchEngine(() =>
    (docker as unknown as PingClient)
      .ping({ abortSignal: AbortSignal.timeout(PING_TIMEOUT_MS) })
      .catch((error: NodeJS.ErrnoException) => {
        tryToRevive();
        throw error.code === 'ABORT_ERR' ? new Error(`no reply in ${PING_TIMEOUT_MS / 1000} s`) : error;
      }),
  );
  return () => stop().then(() => reviving);
}
