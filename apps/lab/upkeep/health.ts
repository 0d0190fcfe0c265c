import type { DiskUsage } from '../disk/disk';
import { outages, type Part } from '../host/outages';

export interface Trouble {
  cause: Part | 'stopping' | 'disk';
  /** Anyone may read it, so it names no address. */
  message: string;
}

/** Why a server cannot take learners just now. It asks nothing of the database, since `/readyz` is public. */
export function troubleOf(stopping?: AbortSignal, shortage?: DiskUsage['shortage']): Trouble | undefined {
  if (stopping?.aborted) return { cause: 'stopping', message: 'The server is stopping' };
  if (outages.isDown('database')) return { cause: 'database', message: 'The database does not answer' };
  if (outages.isDown('engine'))
    return {
      cause: 'engine',
      message: `The ${outages.engineName === 'Docker' ? 'Docker engine' : 'Kubernetes API'} does not answer`,
    };
  if (shortage === 'low-disk') return { cause: 'disk', message: 'The disk is nearly full' };
  if (shortage === 'over-quota') return { cause: 'disk', message: 'The storage quota is used up' };
  return undefined;
}
