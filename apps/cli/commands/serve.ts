import { networkInterfaces } from 'node:os';
import { upperFirst } from 'es-toolkit';
import type { Bundle } from '../../core/lesson/bundle';
import { messageOf, Problem } from '../../core/problem';
import { Attempts } from '../../lab/attempts/attempts';
import { keepReconciling } from '../../lab/attempts/reconciler';
import { assertHostFit, assertPortFree } from '../../lab/host/checks';
import { openInstallation } from '../../lab/host/installation';
import { listen } from '../../lab/http/server';
import { type Lab, openLab } from '../../lab/lab';
import { findLessons, formatProblem, loadLesson } from '../../lab/lessons/load';
import { connectEngine } from '../../lab/sandboxes/docker/engine';
import { AttemptStore } from '../../lab/store/attempt-store';
import { openDatabase } from '../../lab/store/database';
import { watchInterruption } from '../interruption';
import { type LabOptions, progress } from '../with-lab';

interface ServeOptions extends LabOptions {
  host: string;
  port: number;
  url?: URL;
  idleMinutes: number;
  pool?: number;
}

/** One broken lesson does not take the others down. */
function loadCatalog(folder: string | undefined): Map<string, Bundle> {
  const catalog = new Map<string, Bundle>();
  for (const { slug, bundle, problems } of findLessons([], folder).map(loadLesson)) {
    if (bundle) catalog.set(slug, bundle);
    else progress([`The lesson ${slug} is left out:`, ...problems.map(formatProblem)].join('\n  '));
  }
  if (catalog.size === 0) throw new Problem('There is no lesson to serve.');
  return catalog;
}

function addressesOf(host: string, port: number): string[] {
  if (host !== '0.0.0.0' && host !== '::')
    return [`http://${host.includes(':') ? `[${host}]` : host}:${port}`];
  const lan = Object.values(networkInterfaces())
    .flat()
    .filter((entry) => entry?.family === 'IPv4' && !entry.internal);
  return ['localhost', ...lan.map((entry) => entry?.address)].map((address) => `http://${address}:${port}`);
}

export async function serve(options: ServeOptions): Promise<number> {
  const { signal, status } = watchInterruption();
  const catalog = loadCatalog(options.lessons);
  await assertPortFree(options.host, options.port);
  const installation = await openInstallation(options.data);
  const { dataDir } = installation;
  const undo: (() => Promise<void> | void)[] = [];
  try {
    const engine = await connectEngine({ onProgress: progress });
    undo.push(engine.release);
    await assertHostFit({ engine, dataDir, onWarning: progress });
    const database = await openDatabase({
      dataDir,
      url: process.env.DATABASE_URL || undefined,
      onProgress: progress,
    });
    undo.push(database.close);

    // Lessons can be read while the images build, so the site does not wait for the lab.
    let preparing: string | undefined = 'Getting the sandbox images ready';
    const stopping = new AbortController();
    const stopped = AbortSignal.any([signal, stopping.signal]);
    const onProgress = (message: string): void => {
      progress(message);
      preparing = upperFirst(message);
      for (const attempt of attempts.all()) attempt.changed();
    };
    const lab: Promise<Lab> = openLab({
      engine,
      installation,
      onProgress,
      signal: stopped,
      poolSize: options.pool,
    });
    const ifOpened = lab.catch(() => undefined);
    const store = new AttemptStore(database.client);
    const attempts = new Attempts({
      store,
      lab,
      idleMinutes: options.idleMinutes,
      preparing: () => preparing,
      log: progress,
    });
    undo.push(async () => {
      stopping.abort();
      // Throwaways first, since an attempt that is starting may be waiting for a setup in one.
      await Promise.all([ifOpened.then((opened) => opened?.close()), attempts.close()]);
    });
    await attempts.adoptActive();
    const server = await listen({ catalog, attempts, publicUrl: options.url }, options.host, options.port);
    undo.splice(-1, 0, server.close);
    const addresses = [
      ...addressesOf(options.host, server.port),
      ...(options.url ? [options.url.origin] : []),
    ];
    console.log(`Troubleshooting Garden is at ${addresses.join(' and ')}`);

    const opened = await lab;
    preparing = undefined;
    progress('Sandboxes are ready. Press Ctrl-C to stop.');
    await Promise.race([keepReconciling(attempts, opened, stopped), status]);
    progress('Saving the learners’ work and stopping. Press Ctrl-C again to stop at once.');
    return 0;
  } catch (error) {
    if (signal.aborted) return 0;
    throw error;
  } finally {
    for (const step of undo.reverse())
      await Promise.resolve(step()).catch((error) => progress(messageOf(error)));
  }
}
