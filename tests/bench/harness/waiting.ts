import { setMaxListeners } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';

/** Ends every wait, so that an interrupted measure unwinds before the clean-up. */
export const stopping = new AbortController();
setMaxListeners(0, stopping.signal);

/** Only catches hangs. */
const PATIENCE_MS = 240_000;

/** In seconds, like every time here. */
export function now(): number {
  return performance.now() / 1000;
}

export function pause(seconds: number): Promise<void> {
  return sleep(seconds * 1000, undefined, { signal: stopping.signal });
}

/** Lets waiters look again whenever something has happened, with no polling to blur a time. */
export class Watch {
  private readonly waiters = new Set<() => void>();
  private failure?: Error;

  changed(): void {
    for (const look of this.waiters) look();
  }

  fail(reason: string): void {
    this.failure ??= new Error(reason);
    this.changed();
  }

  /** Resolves with the time at which `holds` first did. */
  until(what: string, holds: () => unknown): Promise<number> {
    const { signal } = stopping;
    return new Promise((resolve, reject) => {
      const end = (error?: unknown): void => {
        clearTimeout(timer);
        this.waiters.delete(look);
        signal.removeEventListener('abort', look);
        if (error) reject(error);
        else resolve(now());
      };
      const look = (): void => {
        if (signal.aborted || this.failure) end(signal.reason ?? this.failure);
        else if (holds()) end();
      };
      const timer = setTimeout(() => end(new Error(`Gave up waiting for ${what}.`)), PATIENCE_MS);
      this.waiters.add(look);
      signal.addEventListener('abort', look);
      look();
    });
  }
}

export async function poll(what: string, holds: () => Promise<boolean>): Promise<number> {
  for (const deadline = now() + PATIENCE_MS / 1000; now() < deadline; await pause(0.05)) {
    if (await holds()) return now();
  }
  throw new Error(`Gave up waiting for ${what}.`);
}

export async function inTurn<T>(times: number, take: (index: number) => Promise<T>): Promise<T[]> {
  const taken: T[] = [];
  for (let index = 0; index < times; index += 1) taken.push(await take(index));
  return taken;
}

/** Unlike `Promise.all`, it leaves nothing running when it fails. */
export async function together<T>(tasks: Promise<T>[]): Promise<T[]> {
  await Promise.allSettled(tasks);
  return Promise.all(tasks);
}
