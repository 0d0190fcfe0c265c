import { RateLimiterPostgres } from 'rate-limiter-flexible';
import type pg from 'pg';
import type { SharedCounts } from '../admission/rate';
import type { Connections } from './connections';

export function countsIn(connections: Connections, schemaName: string): SharedCounts['limiter'] {
  const query = (config: pg.QueryConfig): Promise<unknown> =>
    connections.guard(() => connections.pool.query(config));
  return (own) =>
    new RateLimiterPostgres({
      storeClient: { query },
      storeType: 'pool',
      schemaName,
      tableName: 'RateCount',
      tableCreated: true,
      points: own.points,
      duration: own.duration,
      // What was used up on other servers then costs the database nothing more.
      inMemoryBlockOnConsumed: own.points,
      insuranceLimiter: own,
    });
}
