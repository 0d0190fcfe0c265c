import type { AdmissionSettings } from './admission';
import type { ContainmentSettings } from './containment';
import type { DiskSettings } from './disk';
import type { KubernetesSettings } from './kubernetes';
import type { OperationsSettings } from './operations';
import type { RecoverySettings } from './recovery';
import type { ReplicaSettings } from './replicas';
import type { LabOptions } from '../with-lab';

export interface ServeOptions
  extends
    LabOptions,
    AdmissionSettings,
    ContainmentSettings,
    DiskSettings,
    KubernetesSettings,
    OperationsSettings,
    RecoverySettings,
    ReplicaSettings {
  host: string;
  port: number;
  url?: URL;
  idleMinutes: number;
  saveMinutes: number;
  pool?: number;
  watch?: boolean;
}

/** Run last to first when the server stops. */
export type Cleanups = (() => Promise<void> | void)[];
