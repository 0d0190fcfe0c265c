/** What becomes of each table's rows. A model that is left out does not compile, and tests hold the rest to it. */
import type { Prisma } from './generated/client';

export type Table = Prisma.ModelName;

export interface Policy {
  backup: boolean;
  /** When a learner opens another's link. With `none`, a row is no learner's, or follows its parent. */
  merge: 'move' | 'delete' | 'none';
  /** When a learner deletes their data. `end` leaves a row that names no learner. */
  erase: 'delete' | 'cascade' | 'end' | 'none';
}

const OWNED: Policy = { backup: true, merge: 'move', erase: 'delete' };
const DEPENDENT: Policy = { backup: true, merge: 'none', erase: 'cascade' };
const SHARED: Policy = { backup: true, merge: 'none', erase: 'none' };
/** Sign-ins, caches, and what running replicas tell each other. */
const TRANSIENT: Policy = { backup: false, merge: 'none', erase: 'none' };

export const TABLES: Record<Table, Policy> = {
  Attempt: OWNED,
  Member: OWNED,
  PrivateLink: { backup: true, merge: 'delete', erase: 'delete' },
  Browser: { backup: true, merge: 'delete', erase: 'end' },
  StepProgress: DEPENDENT,
  Snapshot: DEPENDENT,
  Edit: DEPENDENT,
  JournalEntry: DEPENDENT,
  Miss: DEPENDENT,
  Message: DEPENDENT,
  LessonVersion: SHARED,
  Instructor: SHARED,
  InstructorCredential: SHARED,
  Class: SHARED,
  InstructorSession: TRANSIENT,
  InstructorInvite: TRANSIENT,
  Site: TRANSIENT,
  Server: TRANSIENT,
  Assignment: TRANSIENT,
  Lease: TRANSIENT,
  RateCount: TRANSIENT,
  PreparedSetup: TRANSIENT,
  // A restore begins the count anew.
  ServedDay: TRANSIENT,
};

export function tablesWith<Key extends keyof Policy>(key: Key, value: Policy[Key]): Table[] {
  return (Object.keys(TABLES) as Table[]).filter((table) => TABLES[table][key] === value);
}
