import { loadavg } from 'node:os';
import PQueue from 'p-queue';

/** From the least urgent to the most. */
const JOBS = ['refill', 'view', 'round', 'snapshot', 'restore'] as const;
export type Job = (typeof JOBS)[number];

/** A job that runs this long while a core is free is waiting, as for a provider's waiter, and must not hold up the rest. */
const LONG_JOB_MS = 10_000;
const LONG_JOBS_PER_CORE = 3;
/** A learner can both stall their round and raise the load, so at this age a job makes room whatever the load, though less. */
const STALLED_JOB_MS = 20_000;
const STALLED_JOBS_PER_CORE = 1;

/**
 * All the work that the host does on learners' behalf, a job for each core. Timeouts belong to
 * the commands inside a job, so none runs while it waits. A job must not wait for another job.
 */
export class HostQueue {
  private readonly queue: PQueue;
  private longJobs = 0;
  private lent = 0;
  private restoringOutOfTurn = false;

  constructor(
    private readonly cores: number,
    private readonly load: () => number = () => loadavg()[0] ?? 0,
  ) {
    this.queue = new PQueue({ concurrency: cores });
  }

  get status(): { running: number; waiting: number } {
    return { running: this.queue.pending, waiting: this.queue.size };
  }

  get isFull(): boolean {
    return this.queue.pending >= this.queue.concurrency;
  }

  async run<T>(job: Job, work: () => Promise<T>): Promise<T> {
    if (job !== 'restore' || !this.isFull || this.restoringOutOfTurn)
      return this.queue.add(() => this.timed(work), { priority: JOBS.indexOf(job) });
    // Priority interrupts nothing, and a click must not wait for someone else's trial to end.
    this.restoringOutOfTurn = true;
    try {
      return await work();
    } finally {
      this.restoringOutOfTurn = false;
    }
  }

  /** For a job that must wait for one that is running. Another may start, until the returned function is called. */
  lendPlace(): () => void {
    this.lent += 1;
    this.resize();
    return () => {
      this.lent -= 1;
      this.resize();
    };
  }

  private async timed<T>(work: () => Promise<T>): Promise<T> {
    let long = false;
    let ageMs = 0;
    const timer = setInterval(() => {
      ageMs += LONG_JOB_MS;
      const stalled = ageMs >= STALLED_JOB_MS && this.longJobs < this.cores * STALLED_JOBS_PER_CORE;
      if (long || (this.load() >= this.cores && !stalled)) return;
      long = true;
      this.countLongJobs(1);
    }, LONG_JOB_MS);
    try {
      return await work();
    } finally {
      clearInterval(timer);
      if (long) this.countLongJobs(-1);
    }
  }

  private countLongJobs(change: number): void {
    this.longJobs += change;
    this.resize();
  }

  private resize(): void {
    // A job that waits soon counts as long too, and must not make room twice.
    const long = Math.min(this.longJobs, this.cores * LONG_JOBS_PER_CORE);
    this.queue.concurrency = this.cores + Math.max(long, this.lent);
  }
}
