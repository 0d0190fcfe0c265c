/** The little that is kept of a Pod, since a server holds this for every sandbox of the site. */
import type { V1ContainerStatus, V1Pod } from '@kubernetes/client-node';
import { zipObject } from 'es-toolkit';
import { type Message, msg } from '../../../core/messages/message';
import type { Role } from '../driver';
import { LABELS, ROLES } from '../limits';
import { ASKED_AT, IMAGES_ASKED } from './pod-spec';

const PULL_FAILURES = ['ErrImagePull', 'ImagePullBackOff', 'InvalidImageName', 'ErrImageNeverPull'];
const START_FAILURES = ['CreateContainerConfigError', 'CreateContainerError', 'RunContainerError'];
/** What no second try can mend, unlike a registry or a node that is busy. */
const HOPELESS = /not found|NotFound|denied|unauthorized|forbidden|invalid reference|no such file/i;

export interface PodState {
  name: string;
  id: string;
  owner: string;
  askedAt: number;
  node?: string;
  /** When a node took it. Its deadline counts from then. */
  placedAt?: number;
  /** When the last of its containers started. */
  startedAt?: number;
  pending: boolean;
  whole: boolean;
  /** False too while its node is silent. */
  ready: boolean;
  running: Role[];
  /** The scheduler's reason, while no node has room. */
  unschedulable?: string;
  /** Why it is not whole. If that is `passing`, the kubelet tries again. */
  failure?: { kind: 'pull' | 'no-room' | 'other'; message: Message; passing?: boolean };
  images: Partial<Record<Role, string>>;
  /** What the node made of the workspace's image. */
  imageId?: string;
  memoryKills: Partial<Record<Role, number>>;
}

/** A listing has dates, and a watch has their text. */
function timeOf(time?: Date | string): number | undefined {
  return time ? new Date(time).getTime() : undefined;
}

function failureOf({ name, state }: V1ContainerStatus, image = ''): PodState['failure'] {
  const { reason = '', message = reason } = state?.waiting ?? state?.terminated ?? {};
  const passing = !state?.terminated && !HOPELESS.test(message);
  if (PULL_FAILURES.includes(reason))
    return { kind: 'pull', message: msg('failure.podPull', { image, cause: message }), passing };
  if (!state?.terminated && !START_FAILURES.includes(reason)) return undefined;
  return { kind: 'other', message: msg('failure.podContainer', { name, image, cause: message }), passing };
}

function endOf({ metadata, status }: V1Pod): PodState['failure'] {
  if (metadata?.deletionTimestamp) return { kind: 'other', message: msg('failure.podGone') };
  if (status?.phase !== 'Failed' || !status.reason) return undefined;
  // As OutOfmemory: the node had less room than the scheduler knew.
  const kind = status.reason.startsWith('OutOf') ? 'no-room' : 'other';
  return { kind, message: msg('failure.podEnded', { reason: status.reason, cause: status.message ?? '' }) };
}

export function stateOf(pod: V1Pod): PodState {
  const { metadata = {}, spec, status = {} } = pod;
  // Not those that the cluster may have added.
  const ours = ({ name }: { name: string }): boolean => ROLES.includes(name as Role);
  const containers = status.containerStatuses?.filter(ours) ?? [];
  const images = zipObject([...ROLES], metadata.annotations?.[IMAGES_ASKED]?.split(' ') ?? []);
  const failures = containers.flatMap((one) => failureOf(one, images[one.name as Role]) ?? []);
  const failure = endOf(pod) ?? failures.find(({ passing }) => !passing) ?? failures[0];
  const starts = containers.flatMap(({ state }) => timeOf(state?.running?.startedAt) ?? []);
  const scheduling = status.conditions?.find(({ type }) => type === 'PodScheduled');
  return {
    name: metadata.name ?? '',
    id: metadata.labels?.[LABELS.sandbox] ?? '',
    owner: metadata.annotations?.[LABELS.owner] ?? '',
    askedAt: timeOf(metadata.annotations?.[ASKED_AT] ?? metadata.creationTimestamp) ?? 0,
    node: spec?.nodeName,
    placedAt: timeOf(status.startTime),
    startedAt: starts.length > 0 ? Math.max(...starts) : undefined,
    pending: status.phase === 'Pending',
    whole: status.phase === 'Running' && !failure && starts.length === ROLES.length,
    ready: status.conditions?.find(({ type }) => type === 'Ready')?.status === 'True',
    running: containers.filter(({ state }) => state?.running).map(({ name }) => name as Role),
    unschedulable:
      scheduling?.status === 'False' && !spec?.nodeName
        ? (scheduling.message ?? 'no reason given')
        : undefined,
    failure,
    images,
    imageId: containers.find(({ name }) => name === 'workspace')?.imageID,
    memoryKills: Object.fromEntries(
      containers
        .filter(({ state }) => state?.terminated?.reason === 'OOMKilled')
        .map(({ name, state }) => [name, timeOf(state?.terminated?.finishedAt)]),
    ),
  };
}
