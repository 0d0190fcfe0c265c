import { Disk } from '../../lab/disk/disk';
import { assertPortFree } from '../../lab/host/port';
import {
  assertNotReplicas,
  dataDirOf,
  type Installation,
  openInstallation,
} from '../../lab/host/installation';
import { Accounts } from '../../lab/instructors/accounts';
import { Catalog } from '../../lab/lessons/catalog';
import { logLine } from '../../lab/operations/log';
import type { Replica } from '../../lab/replicas/replica';
import type { Platform } from '../../lab/sandboxes/platform';
import { offerBackups } from '../../lab/store/backup/control-socket';
import { openDatabase } from '../../lab/store/database';
import { type Store, storeOn } from '../../lab/store/store';
import manifest from '../../../package.json' with { type: 'json' };
import { progress } from '../with-lab';
import type { ServeOptions, Cleanups } from '../settings/serve';
import { openPlatform } from './platform';
import { joinReplicas, newReplicaId } from './replica';

export interface Host {
  catalog: Catalog;
  installation: Installation;
  platform: Platform;
  store: Store;
  accounts: Accounts;
  /** Whether the database is the embedded one. */
  embedded: boolean;
  disk: Disk;
  replica?: Replica;
}

export async function openHost(options: ServeOptions, cleanups: Cleanups): Promise<Host> {
  const dataDir = dataDirOf(options.data);
  const catalog = await Catalog.open({
    folder: options.lessons,
    dataDir,
    watch: options.watch,
    log: progress,
  });
  cleanups.push(() => catalog.close());
  await assertPortFree(options.host, options.port);
  const folder = await openInstallation(dataDir);
  if (!options.replicaUrl) assertNotReplicas(folder);
  const platform = await openPlatform(options);
  cleanups.push(platform.release);
  await platform.assertFit({ dataDir, onWarning: (message) => logLine('warn', 'host.warning', message) });
  const url = process.env.DATABASE_URL || undefined;
  const own =
    url && options.replicaUrl ? { id: newReplicaId(), url: options.replicaUrl, databaseUrl: url } : undefined;
  const database = await openDatabase({
    dataDir,
    url,
    installation: folder.id,
    replica: own?.id,
    onProgress: progress,
  });
  cleanups.push(database.close);
  const { replica, installation = folder } = own
    ? await joinReplicas(own, database, platform, folder, cleanups)
    : {};
  logLine(
    'info',
    'server.starting',
    `tfgarden ${manifest.version}, installation ${installation.id}, with its data in ${dataDir} and ${url ? 'PostgreSQL' : 'the embedded database'}`,
  );
  cleanups.push(await offerBackups(database.client, dataDir));
  const store = storeOn(database.client);
  const folders = [installation.dataDir, ...(await platform.folders())];
  const disk = new Disk(store.upkeep, folders, options);
  await disk.measure();
  const accounts = await Accounts.open(
    store.instructors,
    dataDir,
    options.url,
    replica?.secret.derive('sessions'),
  );
  return { catalog, installation, platform, store, accounts, embedded: !url, disk, replica };
}
