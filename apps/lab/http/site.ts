import type { Text } from '../../core/messages/message';
import type { AdmissionLimits } from '../admission/limits';
import type { Attempts } from '../attempts/attempts';
import type { Starts } from '../attempts/starts';
import type { Capacity } from '../capacity/capacity';
import type { Classrooms } from '../classes/classrooms';
import type { Journal } from '../debrief/journal';
import type { Disk } from '../disk/disk';
import type { Accounts } from '../instructors/accounts';
import type { Lab } from '../lab';
import type { Browsers } from '../learners/browsers';
import type { Learners } from '../learners/learners';
import type { Catalog } from '../lessons/catalog';
import type { Trouble } from '../upkeep/health';
import type { Replica } from '../replicas/replica';
import type { Store } from '../store/store';

/** The parts of a server that its routes and its pages call. Nothing below `http` knows of it. */
export interface Site {
  accounts: Accounts;
  attempts: Attempts;
  browsers: Browsers;
  capacity: Capacity;
  catalog: Catalog;
  classrooms: Classrooms;
  disk: Disk;
  journal: Journal;
  /** Settles once the engine runs and the images are built. */
  lab: Promise<Lab>;
  learners: Pick<Learners, 'erase' | 'merge'>;
  replica?: Replica;
  starts: Starts;
  store: Store;
  limits: AdmissionLimits;
  idleMinutes: number;
  publicUrl?: URL;
  /** The proxies whose forwarded headers are believed. */
  trustProxy?: string[];
  /** What the lab is still waiting for. */
  preparing(): Text | undefined;
  /** Why a server that has been set up cannot take learners just now. */
  trouble(): Trouble | undefined;
}
