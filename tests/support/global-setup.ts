import { packageRoot } from '../../apps/lab/host/installation';
import { connectEngine } from '../../apps/lab/sandboxes/docker/engine';
import { ensureImages } from '../../apps/lab/sandboxes/docker/image-builder';
import { ensureChromium } from './browser';

/** Its tags keep the images alive while the tests' own installations come and go. */
const IMAGE_KEEPER = 'tests';

export default async function setup(): Promise<() => Promise<void>> {
  const onProgress = (message: string): void => console.error(message);
  await ensureChromium();
  const engine = await connectEngine({ onProgress });
  process.env.DOCKER_HOST = engine.address;
  // A test must never open the database of whoever runs it.
  delete process.env.DATABASE_URL;
  try {
    const { signal } = new AbortController();
    await ensureImages({
      docker: engine.docker,
      installation: IMAGE_KEEPER,
      packageRoot,
      onProgress,
      signal,
    });
  } catch (error) {
    await engine.release();
    throw error;
  }
  return engine.release;
}
