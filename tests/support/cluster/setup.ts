/** Once for the whole run: the cluster in KUBECONFIG, or else a new node, with the sandbox images on it. */
import type { TestProject } from 'vitest/node';
import { packageRoot } from '../../../apps/lab/host/installation';
import { connectEngine } from '../../../apps/lab/sandboxes/docker/engine';
import { ensureImages } from '../../../apps/lab/sandboxes/docker/image-builder';
import { loadImage, useAsPause } from './images';
import { startNode } from './node';
import { ensureClients } from './programs';
import { STACK_NAMES, type StackName } from '../../../apps/core/stacks/stacks';
import type { Images } from '../../../apps/lab/sandboxes/driver';

declare module 'vitest' {
  export interface ProvidedContext {
    clusterImages: Record<StackName, Images>;
  }
}

export default async function setup(project: TestProject): Promise<() => Promise<void>> {
  const onProgress = (message: string): void => console.error(message);
  await ensureClients();
  const { docker, release } = await connectEngine({ onProgress });
  const built = await ensureImages({ docker, installation: 'tests', packageRoot, onProgress }).finally(
    release,
  );
  if (!process.env.KUBECONFIG) onProgress('Starting a Kubernetes node');
  const node = process.env.KUBECONFIG ? undefined : await startNode();
  if (node) process.env.KUBECONFIG = node.kubeconfig;
  try {
    onProgress('Bringing the sandbox images to the cluster');
    const images = { ...built };
    for (const stack of STACK_NAMES) {
      const [workspace, cloud] = await Promise.all([
        loadImage(built[stack].workspace, 'workspace'),
        loadImage(built[stack].cloud, 'cloud'),
      ]);
      images[stack] = { workspace, cloud };
    }
    await useAsPause(images['terraform-1.9'].workspace);
    project.provide('clusterImages', images);
  } catch (error) {
    await node?.stop();
    throw error;
  }
  return async () => node?.stop();
}
