import { Problem } from '../../core/problem';
import { BASE_STACK } from '../../core/stacks/stacks';
import { dockerPlatform } from '../../lab/sandboxes/docker/docker-platform';
import { connectEngine } from '../../lab/sandboxes/docker/engine';
import type { ClusterSettings } from '../../lab/sandboxes/kubernetes/kubernetes-platform';
import type { Platform } from '../../lab/sandboxes/platform';
import { lifeMinutesOf, type ServeOptions } from '../settings/serve';
import { progress } from '../with-lab';

export function clusterSettings(options: ServeOptions): ClusterSettings {
  const { namespace, workspaceImage, cloudImage, capacity, probeAddress = '', allowEgress } = options;
  const required = {
    '--namespace': namespace,
    '--workspace-image': workspaceImage,
    '--cloud-image': cloudImage,
    '--capacity': capacity,
    '--probe-address (or --allow-egress)': probeAddress || allowEgress,
  };
  const missing = Object.entries(required).flatMap(([flag, value]) => (value ? [] : [flag]));
  if (!namespace || !workspaceImage || !cloudImage || !capacity || missing.length > 0)
    throw new Problem(`--driver kubernetes needs ${missing.join(', ')}. See docs/scale.md.`);
  return {
    namespace,
    capacity,
    images: { [BASE_STACK]: { workspace: workspaceImage, cloud: cloudImage }, ...options.stackImages },
    probe: allowEgress ? undefined : { address: probeAddress, port: options.probePort },
    lifeMinutes: lifeMinutesOf(options),
    runtimeClass: options.runtime,
    nodeSelector: options.nodeSelector,
    jobPriorityClass: options.jobPriorityClass,
    imagePullSecret: options.imagePullSecret,
  };
}

export async function openPlatform(options: ServeOptions): Promise<Platform> {
  if (options.driver !== 'kubernetes')
    return dockerPlatform(await connectEngine({ onProgress: progress }), options.runtime);
  const settings = clusterSettings(options);
  // Only now, since its client takes a second to load.
  return (await import('../../lab/sandboxes/kubernetes/kubernetes-platform')).kubernetesPlatform(settings);
}
