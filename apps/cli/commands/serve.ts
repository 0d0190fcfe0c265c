import { messageOf } from '../../core/problem';
import { assertNoProblem } from '../../lab/host/findings';
import { ImageWatch, LOOK_EVERY_MS } from '../../lab/upkeep/image-watch';
import { keepReconciling, removeLeftovers } from '../../lab/upkeep/reconciler';
import { captureConsole, logAsJson, logFailure, logLine } from '../../lab/operations/log';
import { watchInterruption } from '../interruption';
import { assemble } from '../serve/assemble';
import { openHost } from '../serve/host';
import { reviewSettings } from '../settings/review';
import type { ServeOptions, Cleanups } from '../settings/serve';
import { openSite } from '../serve/site';

export async function serve(options: ServeOptions): Promise<number> {
  if (options.logFormat === 'json') {
    logAsJson();
    captureConsole();
  }
  // The log's first lines are what is amiss in the settings.
  assertNoProblem(reviewSettings(options, process.env), (line) => logLine('warn', 'settings.warning', line));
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
    const images = new ImageWatch(site.catalog, site.lab, signal);
    await openSite(site, images, options, cleanups.site, host.installation.dataDir);
    const lab = await site.lab;
    cleanups.leftovers.push(() => removeLeftovers({ ...site, lab }));
    await images.start(LOOK_EVERY_MS[options.driver]);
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
