import { messageOf, Problem } from '../core/problem';
import { type Installation, openInstallation } from '../lab/host/installation';
import type { Engine } from '../lab/sandboxes/docker/engine-client';
import { holdImages } from '../lab/sandboxes/docker/image-prune';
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

/** Runs a command's work on the engine, whose images the server leaves alone meanwhile. */
export async function withEngine(
  { data }: LabOptions,
  work: (
    engine: Engine,
    job: BuildJob,
    installation: Installation,
    status: Promise<number>,
  ) => Promise<number>,
): Promise<number> {
  const { signal, status } = watchInterruption();
  const installation = await openInstallation(data);
  const letGo = holdImages(installation.dataDir);
  const engine = await connectEngine({ onProgress: progress });
  try {
    return await work(engine, { docker: engine.docker, onProgress: progress, signal }, installation, status);
  } catch (error) {
    if (signal.aborted) return await status;
    throw new Problem(messageOf(error));
  } finally {
    letGo();
    await engine.release();
  }
}

/** Runs a command's work on real sandboxes, and leaves none behind, even on Ctrl-C. */
export function withLab(
  options: LabOptions,
  work: (lab: Lab, job: BuildJob) => Promise<number>,
): Promise<number> {
  return withEngine(options, async (engine, job, installation, interrupted) => {
    const platform = dockerPlatform(engine, process.env.TFGARDEN_RUNTIME || undefined);
    const lab = await openLab({ ...job, platform, installation });
    try {
      return await Promise.race([interrupted, work(lab, job)]);
    } finally {
      await lab.close();
    }
  });
}
