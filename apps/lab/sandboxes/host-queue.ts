import PQueue from 'p-queue';

/** From the least urgent to the most. */
const JOBS = ['refill', 'snapshot', 'round', 'restore'] as const;
export type Job = (typeof JOBS)[number];

/** A job that runs this long is mostly waiting, as for a provider's waiter, and must not hold up the rest. */
const LONG_JOB_MS = 10_000;
const LONG_JOBS_PER_CORE = 3;

/**
 * All the work that the host does on learners' behalf, a job for each core. Timeouts belong to
 * the commands inside a job, so none runs while it waits. A job must not wait for another job.
 */
export class HostQueue {
  private readonly queue: PQueue;
  private longJobs = 0;

  constructor(private readonly cores: number) {
    this.queue = new PQueue({ concurrency: cores });
  }

  run<T>(job: Job, work: () => Promise<T>): Promise<T> {
    return this.queue.add(() => this.timed(work), { priority: JOBS.indexOf(job) });
  }

  private async timed<T>(work: () => Promise<T>): Promise<T> {
    let long = false;
    const timer = setTimeout(() => {
      long = true;
      this.countLongJobs(1);
    }, LONG_JOB_MS);
    try {
      return await work();
    } finally {
      clearTimeout(timer);
      if (long) this.countLongJobs(-1);
    }
  }

  private countLongJobs(change: number): void {
    this.longJobs += change;
    this.queue.concurrency = this.cores + Math.min(this.longJobs, this.cores * LONG_JOBS_PER_CORE);
  }
}
