import { chooseEngine } from './engine-discovery';
import { type Engine, privateEngine } from './engine-private';

export type { Engine };

interface EngineOptions {
  onProgress(message: string): void;
}

/** Connects to the engine that answers, or else to the private one, installing Docker if need be. */
export async function connectEngine({ onProgress }: EngineOptions): Promise<Engine> {
  const choice = await chooseEngine();
  if (choice.kind !== 'running') return privateEngine.acquire(onProgress);
  return { docker: choice.docker, address: choice.address, release: () => Promise.resolve() };
}
