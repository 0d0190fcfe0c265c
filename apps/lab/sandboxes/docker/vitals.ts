/** What the engine knows of a container from outside, and so even of one in which nothing can start. */
import type { IncomingMessage } from 'node:http';
import { createInterface } from 'node:readline';
import type Docker from 'dockerode';
import { attempt } from 'es-toolkit';
import { LRUCache } from 'lru-cache';
import type { Role, Vitals } from '../driver';
import { LABELS, LIMITS } from '../limits';
import { ignoring } from './engine-client';

const STATS_TIMEOUT_MS = 10_000;
/** Reaches back to before the first sandbox was asked about. */
const REPLAY_SECONDS = 10;

/** A container that does not run has none of these. */
interface Stats {
  read: string;
  pids_stats?: { current?: number };
  cpu_stats?: { cpu_usage?: { total_usage?: number } };
  memory_stats?: { usage?: number; stats?: { active_anon?: number; inactive_anon?: number } };
}

export async function vitalsOf(container: Docker.Container, role: Role): Promise<Vitals | undefined> {
  const query = {
    stream: false as const,
    'one-shot': true,
    abortSignal: AbortSignal.timeout(STATS_TIMEOUT_MS),
  };
  const stats: Stats | undefined = await container.stats(query).catch(ignoring(404));
  if (!stats || !(Date.parse(stats.read) > 0)) return undefined;
  const { pids, memoryMb } = LIMITS[role];
  // These two count tmpfs in both versions of cgroups, and leave out the cache, which gives way.
  const { usage = 0, stats: parts } = stats.memory_stats ?? {};
  const { active_anon: active = 0, inactive_anon: inactive = 0 } = parts ?? {};
  return {
    processes: (stats.pids_stats?.current ?? 0) / pids,
    // Podman gives only the sum.
    memory: (parts ? active + inactive : usage) / (memoryMb * 2 ** 20),
    cpuMs: (stats.cpu_stats?.cpu_usage?.total_usage ?? 0) / 1e6,
  };
}

/** One connection hears of every kill for lack of memory in an installation. */
export class MemoryKills {
  private readonly latest = new LRUCache<string, number>({ max: 10_000 });
  private listening = false;

  constructor(
    private readonly docker: Docker,
    private readonly installation: string,
  ) {}

  /** Also connects, at first and after the engine has restarted. */
  latestIn(containerName: string): number | undefined {
    if (!this.listening) void this.listen();
    return this.latest.get(containerName);
  }

  private async listen(): Promise<void> {
    this.listening = true;
    try {
      const events = (await this.docker.getEvents({
        since: Math.floor(Date.now() / 1000) - REPLAY_SECONDS,
        filters: { event: ['oom'], label: [`${LABELS.installation}=${this.installation}`] },
      })) as IncomingMessage;
      events.socket.unref?.();
      const lines = createInterface(events);
      events.on('close', () => lines.close());
      for await (const line of lines) {
        const [, event] = attempt(
          () => JSON.parse(line) as { time: number; Actor: { Attributes: { name: string } } },
        );
        if (event) this.latest.set(event.Actor.Attributes.name, event.time);
      }
    } catch {
      // The reconciler reports an engine that is away.
    } finally {
      this.listening = false;
    }
  }
}
