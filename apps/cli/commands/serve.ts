import { messageOf } from '../../core/problem';
import { keepReconciling, removeLeftovers } from '../../lab/upkeep/reconciler';
import { logFailure, logLine } from '../../lab/operations/log';
import { watchInterruption } from '../interruption';
import { assemble } from '../serve/assemble';
import { openHost } from '../serve/host';
import { openLog } from '../serve/log';
import type { ServeOptions, Cleanups } from '../settings/serve';
import { openSite } from '../serve/site';

export async function serve(options: ServeOptions): Promise<number> {
  openLog(options);
  const { signal, status } = watchInterruption();
  // In the order of stopping. The pages stay up until the work is saved, to say so.
  const cleanups: Record<'attempts' | 'site' | 'leftovers' | 'host', Cleanups> = {
    attempts: [],
    site: [],
    leftovers: [],
    host: [],
  };
  try {
    const host = await openHost(options, cleanups.host);
    cleanups.host.push(host.platform.watch(logFailure));
    const { site, failover } = assemble(host, options, signal, cleanups.attempts);
    if (!failover) await site.attempts.adoptAll();
    await openSite(site, options, cleanups.site, host);
    const lab = await site.lab;
    cleanups.leftovers.push(() => removeLeftovers({ ...site, lab }));
    await failover?.begin(lab, signal);
    logLine('info', 'server.ready', 'Sandboxes are ready. Press Ctrl-C to stop.');
    await Promise.race([keepReconciling({ ...site, lab }, signal), status]);
    logLine(
      'info',
      'server.stopping',
      `${failover?.hasSuccessor ? 'Handing over' : 'Saving the learners’ work'} and stopping. Press Ctrl-C again to stop at once.`,
    );
    return 0;
  } catch (error) {
    if (signal.aborted) return 0;
    throw error;
  } finally {
    for (const step of Object.values(cleanups).flatMap((steps) => steps.reverse()))
      await Promise.resolve(step()).catch((error) => logFailure(messageOf(error)));
  }
}
