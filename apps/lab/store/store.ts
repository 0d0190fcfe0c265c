import { AttemptStore } from './attempt-store';
import { AssignmentStore } from './assignment-store';
import { ClassStore } from './class-store';
import { EditStore } from './edit-store';
import type { PrismaClient } from './generated/client';
import { JournalStore } from './journal-store';
import { LearnerStore } from './learner-store';
import { LessonStore } from './lesson-store';
import { LeaseStore } from './lease-store';
import { SetupStore } from './setup-store';
import { SnapshotStore } from './snapshot-store';
import { StartStore } from './start-store';
import { UpkeepStore } from './upkeep-store';

/** The database, by subject. */
export interface Store {
  attempts: AttemptStore;
  assignments: AssignmentStore;
  classes: ClassStore;
  edits: EditStore;
  journal: JournalStore;
  learners: LearnerStore;
  lessons: LessonStore;
  leases: LeaseStore;
  setups: SetupStore;
  snapshots: SnapshotStore;
  starts: StartStore;
  upkeep: UpkeepStore;
}

export function storeOn(db: PrismaClient): Store {
  const [edits, lessons, snapshots] = [new EditStore(db), new LessonStore(db), new SnapshotStore(db)];
  return {
    attempts: new AttemptStore(db, snapshots, edits),
    assignments: new AssignmentStore(db),
    classes: new ClassStore(db),
    edits,
    journal: new JournalStore(db),
    learners: new LearnerStore(db),
    lessons,
    leases: new LeaseStore(db),
    setups: new SetupStore(db),
    snapshots,
    starts: new StartStore(db, lessons),
    upkeep: new UpkeepStore(db),
  };
}
