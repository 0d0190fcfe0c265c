import { join } from 'node:path';
import { Trials } from './checks/trials';
import type { Installation } from './host/installation';
import { logFailure } from './operations/log';
import { ReferenceLibrary } from './references/library';
import type { SharedSetups } from './replicas/shared-setups';
import type { SandboxDriver } from './sandboxes/driver';
import { HostQueue } from './sandboxes/host-queue';
import type { Platform } from './sandboxes/platform';
import { Pool } from './sandboxes/pool';
import { Throwaways } from './sandboxes/throwaways';
import { PreparedSnapshots } from './snapshots/prepared';

/** All that it takes to run a lesson, with or without a server around it. */
export interface Lab {
  driver: SandboxDriver;
  queue: HostQueue;
  pool: Pool;
  throwaways: Throwaways;
  prepared: PreparedSnapshots;
  references: ReferenceLibrary;
  trials: Trials;
  /** Destroys the sandboxes that no attempt has. */
  close(): Promise<void>;
}

/** Builds the images if need be. */
export async function openLab(options: {
  platform: Platform;
  installation: Installation;
  onProgress(message: string): void;
  signal?: AbortSignal;
  poolSize?: number;
  snapshotMb?: number;
  /** For one server of several. */
  replica?: { id: string; setups: SharedSetups };
}): Promise<Lab> {
  const { platform, installation, onProgress, signal, poolSize = 0, snapshotMb, replica } = options;
  const { dataDir } = installation;
  const snapshotBytes = snapshotMb && snapshotMb * 2 ** 20;
  const driver = await platform.openDriver({ installation, onProgress, signal, snapshotBytes });
  const queue = new HostQueue(await platform.cores());
  const pool = new Pool(driver, queue, poolSize, logFailure, replica?.id);
  const throwaways = new Throwaways(driver, pool, dataDir, replica?.id);
  await throwaways.sweep(await driver.list());
  const folder = join(dataDir, 'prepared');
  const prepared = new PreparedSnapshots(folder, driver, throwaways, queue, replica?.setups);
  const close = async (): Promise<void> => {
    driver.stopMaking?.();
    await Promise.all([pool.close(), throwaways.close()]);
  };
  await platform.assertSandboxesFit(throwaways, onProgress).catch(async (error: unknown) => {
    await close();
    throw error;
  });
  const references = new ReferenceLibrary({ driver, prepared, throwaways }, logFailure);
  return { driver, queue, pool, throwaways, prepared, references, trials: new Trials(), close };
}
