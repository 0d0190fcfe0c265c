import type { V1Container, V1Pod, V1Toleration, V1Volume } from '@kubernetes/client-node';
import type { Role } from '../driver';
import { CORES, HOSTNAME, LABELS, LIMITS, ROLES, SHM_MB } from '../limits';
import { isJob } from '../owners';
import { drawLearnerId, UNUSED_IDS, userIdOf } from '../user-ids';

/** What an operator's policies can select, whatever the installation. */
export const SANDBOX_LABEL = { 'app.kubernetes.io/name': 'tfgarden-sandbox' };
/** A Pod's own time of creation is in whole seconds, too coarse for a queue. */
export const ASKED_AT = 'tfgarden.asked-at';

/** A webhook may rewrite a container's image, as to a mirror's. */
export const IMAGES_ASKED = 'tfgarden.images';
/** For the server to save the work in a Pod that is being drained. Its own deletions do not wait. */
const GRACE_SECONDS = 30;

/**
 * Their sums are the sizing rule of docs/scale.md, and only the sums place a Pod. The shares of CPU are also
 * weights, which put the learner before the checker unless the runtime rounds them alike.
 */
export const REQUESTS: Record<Role, { memoryMb: number; millicores: number }> = {
  workspace: { memoryMb: 90, millicores: 20 },
  cloud: { memoryMb: 150, millicores: 20 },
  checker: { memoryMb: 30, millicores: 10 },
};

/** The kubelet mounts a file of the node's there, of any size and writable by all, so it goes behind a closed door. */
const TERMINATION_LOG = '/root/termination-log';
/** A learner is better off resumed elsewhere than waiting the usual five minutes. */
const LOST_NODE_SECONDS = 60;

export interface PodSettings {
  /** From its start. The cluster then stops it, even if no server is left to. */
  deadlineSeconds: number;
  runtimeClass?: string;
  nodeSelector?: Record<string, string>;
  imagePullSecret?: string;
  /** For a Pod that a learner with a sandbox is waiting on, so that it gets room before a newcomer's. */
  jobPriorityClass?: string;
}

export interface PodOrder {
  installation: string;
  id: string;
  owner: string;
  images: Record<Role, string>;
  /** Names for the loopback. */
  hosts?: string[];
}

export function podName(installation: string, id: string): string {
  return `tfgarden-${installation}-${id}`;
}

/** With a /dev/shm of its own, since a Pod's containers would otherwise share one. */
function foldersOf(role: Role): { name: string; path: string; sizeMb: number }[] {
  return Object.entries({ ...LIMITS[role].tmpfsMb, '/dev/shm': SHM_MB }).map(([path, sizeMb]) => ({
    name: role + path.replaceAll('/', '-'),
    path,
    sizeMb,
  }));
}

/** In memory, where the size stops a write. On a disk it would evict the Pod, some time later. */
function volumesOf(role: Role): V1Volume[] {
  return foldersOf(role).map(({ name, sizeMb }) => ({
    name,
    emptyDir: { medium: 'Memory', sizeLimit: `${sizeMb}Mi` },
  }));
}

function containerOf(role: Role, images: PodOrder['images'], user: number): V1Container {
  const image = images[role];
  // Our tags are named after their content, but that of a lesson's own image may be pushed again.
  const mayMove = role === 'workspace' && image !== images.checker && !/@|:[\da-f]{16}$/.test(image);
  const { memoryMb, millicores } = REQUESTS[role];
  return {
    name: role,
    image,
    imagePullPolicy: mayMove ? 'Always' : 'IfNotPresent',
    lifecycle: { preStop: { sleep: { seconds: GRACE_SECONDS } } },
    terminationMessagePath: TERMINATION_LOG,
    volumeMounts: foldersOf(role).map(({ name, path }) => ({ name, mountPath: path })),
    resources: {
      requests: { memory: `${memoryMb}Mi`, cpu: `${millicores}m` },
      limits: { memory: `${LIMITS[role].memoryMb}Mi`, cpu: String(CORES) },
    },
    securityContext: {
      runAsUser: user,
      runAsGroup: user,
      allowPrivilegeEscalation: false,
      readOnlyRootFilesystem: true,
      capabilities: { drop: ['ALL'] },
    },
  };
}

/** Nodes that are kept for sandboxes can have their label as a taint too. */
function tolerationsOf(nodeSelector: Record<string, string> = {}): V1Toleration[] {
  return [
    ...Object.entries(nodeSelector).map(([key, value]) => ({ key, value, effect: 'NoSchedule' })),
    ...['not-ready', 'unreachable'].map((state) => ({
      key: `node.kubernetes.io/${state}`,
      operator: 'Exists',
      effect: 'NoExecute',
      tolerationSeconds: LOST_NODE_SECONDS,
    })),
  ];
}

export function podSpec({ installation, id, owner, images, hosts }: PodOrder, settings: PodSettings): V1Pod {
  const learnerId = drawLearnerId(UNUSED_IDS);
  return {
    metadata: {
      name: podName(installation, id),
      labels: { ...SANDBOX_LABEL, [LABELS.installation]: installation, [LABELS.sandbox]: id },
      annotations: {
        // A label cannot hold its colon.
        [LABELS.owner]: owner,
        [ASKED_AT]: new Date().toISOString(),
        [IMAGES_ASKED]: ROLES.map((role) => images[role]).join(' '),
        'cluster-autoscaler.kubernetes.io/safe-to-evict': 'false',
        'karpenter.sh/do-not-disrupt': 'true',
      },
    },
    spec: {
      containers: ROLES.map((role) => containerOf(role, images, userIdOf(role, learnerId))),
      volumes: ROLES.flatMap(volumesOf),
      securityContext: { runAsNonRoot: true, seccompProfile: { type: 'RuntimeDefault' } },
      hostname: HOSTNAME,
      hostAliases: hosts?.length ? [{ ip: '127.0.0.1', hostnames: hosts }] : undefined,
      automountServiceAccountToken: false,
      enableServiceLinks: false,
      // A look-up fails at once, where one that a policy drops would hang.
      dnsPolicy: 'None',
      dnsConfig: { nameservers: ['127.0.0.1'] },
      // An emulator that came back empty would look like the learner's doing.
      restartPolicy: 'Never',
      terminationGracePeriodSeconds: GRACE_SECONDS,
      activeDeadlineSeconds: settings.deadlineSeconds,
      runtimeClassName: settings.runtimeClass || undefined,
      priorityClassName: (isJob(owner) && settings.jobPriorityClass) || undefined,
      nodeSelector: { 'kubernetes.io/arch': 'amd64', ...settings.nodeSelector },
      tolerations: tolerationsOf(settings.nodeSelector),
      imagePullSecrets: settings.imagePullSecret ? [{ name: settings.imagePullSecret }] : undefined,
    },
  };
}
