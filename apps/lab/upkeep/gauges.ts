/** What is read at the moment of a scrape. */
import { collectDefaultMetrics, Gauge, Registry } from 'prom-client';
import type { Attempts } from '../attempts/attempts';
import type { Capacity } from '../capacity/capacity';
import type { Disk } from '../disk/disk';
import { outages } from '../host/outages';
import type { Lab } from '../lab';
import type { Trouble } from './health';
import { counted } from '../operations/metrics';

export interface Gauged {
  attempts: Attempts;
  capacity: Capacity;
  disk: Disk;
  lab: Promise<Lab>;
  trouble: () => Trouble | undefined;
}

/** Nothing, when it cannot be known just now. */
type Reading = number | undefined;

export function allMetrics({ attempts, capacity, disk, lab: opening, trouble }: Gauged): Registry {
  const register = new Registry();
  collectDefaultMetrics({ register });
  let lab: Lab | undefined;
  opening.then(
    (opened) => (lab = opened),
    () => undefined,
  );

  const gauge = (name: string, help: string, read: () => Reading): void =>
    void new Gauge({
      name: `tfgarden_${name}`,
      help,
      registers: [register],
      collect() {
        const value = read();
        if (value === undefined) this.remove();
        else this.set(value);
      },
    });

  gauge('ready', '1 when /readyz answers 200.', () => Number(lab !== undefined && !trouble()));
  gauge('database_up', '1 when the database answers.', () => Number(!outages.isDown('database')));
  gauge('engine_up', '1 when the Docker engine or the Kubernetes API answers.', () =>
    Number(!outages.isDown('engine')),
  );
  gauge(
    'sandboxes',
    'Learners’ running sandboxes.',
    () => attempts.all().filter(({ running }) => running).length,
  );
  gauge('capacity', 'Places for learners’ sandboxes.', () => lab && capacity.status.capacity);
  gauge('places_used', 'Places held by sandboxes that start, run or stop.', () => capacity.status.used);
  gauge('queue_waiting', 'Attempts that wait for a place.', () => capacity.status.waiting);
  gauge('throwaway_sandboxes', 'Sandboxes of setups, references and solutions.', () => lab?.throwaways.count);
  gauge('jobs_running', 'The server’s own jobs that have a core.', () => lab?.queue.status.running);
  gauge('jobs_waiting', 'Those that wait for one.', () => lab?.queue.status.waiting);
  gauge('attempts_loaded', 'Attempts held in memory.', () => attempts.all().length);
  gauge('pool_ready', 'Blank sandboxes that wait ready.', () => lab?.pool.status.ready);
  gauge('pool_size', 'How many the pool aims for.', () => lab?.pool.status.size);
  gauge('snapshots', 'Stored snapshots.', () => disk.usage().snapshots);
  gauge('storage_bytes', 'What the snapshots take.', () => disk.usage().storedBytes);
  gauge('storage_quota_bytes', 'What they may take, or 0 for no limit.', () => disk.usage().quotaBytes);
  gauge('disk_free_bytes', 'Free on the fullest disk that is watched.', () => disk.usage().freeBytes);
  gauge('disk_min_free_bytes', 'Below this, no sandbox starts.', () => disk.usage().minFreeBytes);
  return Registry.merge([register, counted]);
}
