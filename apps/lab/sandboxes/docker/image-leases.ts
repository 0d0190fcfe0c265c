/** An author's command shares the data folder with the server, and may be of another version with other images. */
import { join } from 'node:path';
import { leaseHolders, takeLease } from '../../host/leases';

/** Keeps the server from pruning this installation's images. Returns the way to let go. */
export function holdImages(dataDir: string): () => void {
  return takeLease(join(dataDir, 'leases', 'images'));
}

export function imagesAreHeld(dataDir: string): boolean {
  return leaseHolders(join(dataDir, 'leases', 'images')).some((pid) => pid !== process.pid);
}
