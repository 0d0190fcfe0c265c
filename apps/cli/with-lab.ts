import { messageOf, Problem } from '../core/problem';
import { holdImages } from '../lab/sandboxes/docker/image-leases';
import { openInstallation } from '../lab/host/installation';
import { type Lab, openLab } from '../lab/lab';
import { logLine } from '../lab/operations/log';
import { dockerPlatform } from '../lab/sandboxes/docker/docker-platform';
import { connectEngine } from '../lab/sandboxes/docker/engine';
import type { BuildJob } from '../lab/sandboxes/docker/image-build';
import { watchInterruption } from './interruption';

export interface LabOptions {
  data?: string;
  lessons?: string;
}

export function progress(message: string): void {
  logLine('info', 'progress', message);
}

/** Runs a command's work on real sandboxes, and leaves none behind, even on Ctrl-C. */
export async function withLab(
  { data }: LabOptions,
  work: (lab: Lab, job: BuildJob) => Promise<number>,
): Promise<number> {
  const { signal, status } = watchInterruption();
  const installation = await openInstallation(data);
  const letGo = holdImages(installation.dataDir);
  const engine = await connectEngine({ onProgress: progress });
  let lab: Lab | undefined;
  try {
    const platform = dockerPlatform(engine, process.env.TFGARDEN_RUNTIME || undefined);
    lab = await openLab({ platform, installation, onProgress: progress, signal });
    return await Promise.race([status, work(lab, { docker: engine.docker, onProgress: progress, signal })]);
  } catch (error) {
    if (signal.aborted) return await status;
    throw new Problem(messageOf(error));
  } finally {
    await lab?.close();
    letGo();
    await engine.release();
  }
}
