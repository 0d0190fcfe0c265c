import type { PackedWorld } from './guest-messages';
import type { Facts } from './fields/facts';

/** The learner's own world before their work, from which the rules take the values that must stay. */
export type Baseline = {
  /** The step at whose start it was taken, or null for the lesson's. */
  from: string | null;
  /** The trail's last write by then. */
  seq: number;
  /** None at the start of a lesson with no setup, which is the same for everyone. */
  world?: PackedWorld;
};

export type StepStart = {
  /** The trail's last write before the step. */
  seq: number;
  baseline?: Baseline;
};

export interface Manifest {
  format: 1;
  images: { workspace: string; cloud: string };
  facts: Facts;
  /** Whether the hidden setup of the step that it belongs to had run. */
  entered: boolean;
  /** The step whose hidden setup had run, though its facts may not have been taken. */
  setupDone?: string;
  /** How that step began. Without it, the rules wait for the next baseline. */
  start?: StepStart;
  /** The number of the last stored edit that its files hold. */
  lastEdit?: number;
}

export interface Snapshot {
  manifest: Manifest;
  /** A plain tar of the home folder and /tmp. */
  files: Uint8Array;
  /** Opaque: the cloud container's own account of every cloud in it. Absent when they are empty. */
  cloud?: Uint8Array;
  /** A tar of newer files whose cloud was lost, to be offered beside these. */
  earlierFiles?: Uint8Array;
  /** Only when read back: it stands in for a later save that is damaged. */
  standsIn?: true;
}
