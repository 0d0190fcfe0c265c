import { AttemptStore } from './attempt-store';
import { AssignmentStore } from './assignment-store';
import { ClassStore } from './class-store';
import { EditStore } from './edit-store';
import type { PrismaClient } from './generated/client';
import { InstructorStore } from './instructor-store';
import { JournalStore } from './journal-store';
import { LearnerStore } from './learner-store';
import { LessonStore } from './lesson-store';
import { LeaseStore } from './lease-store';
import { SetupStore } from './setup-store';
import { SnapshotStore } from './snapshot-store';
import { StartStore } from './start-store';
import { UpkeepStore } from './upkeep-store';

/** The database, by subject. */
export type Store = ReturnType<typeof storeOn>;

// eslint-disable-next-line @typescript-eslint/explicit-function-return-type -- `Store` is what it returns
export function storeOn(db: PrismaClient) {
  const [edits, lessons, snapshots] = [new EditStore(db), new LessonStore(db), new SnapshotStore(db)];
  return {
    attempts: new AttemptStore(db, snapshots, edits),
    assignments: new AssignmentStore(db),
    classes: new ClassStore(db),
    edits,
    instructors: new InstructorStore(db),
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
