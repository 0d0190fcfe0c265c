import { AttemptStore } from './attempt-store';
import { ChargeStore } from './charge-store';
import { ClassStore } from './class-store';
import { EditStore } from './edit-store';
import type { PrismaClient } from './generated/client';
import { JournalStore } from './journal-store';
import { LearnerStore } from './learner-store';
import { LessonStore } from './lesson-store';
import { PlaceStore } from './place-store';
import { SetupStore } from './setup-store';
import { SnapshotStore } from './snapshot-store';
import { StartStore } from './start-store';
import { UpkeepStore } from './upkeep-store';

/** The database, by subject. */
export interface Store {
  attempts: AttemptStore;
  charges: ChargeStore;
  classes: ClassStore;
  edits: EditStore;
  journal: JournalStore;
  learners: LearnerStore;
  lessons: LessonStore;
  places: PlaceStore;
  setups: SetupStore;
  snapshots: SnapshotStore;
  starts: StartStore;
  upkeep: UpkeepStore;
}

export function storeOn(db: PrismaClient): Store {
  const [edits, lessons, snapshots] = [new EditStore(db), new LessonStore(db), new SnapshotStore(db)];
  return {
    attempts: new AttemptStore(db, snapshots, edits),
    charges: new ChargeStore(db),
    classes: new ClassStore(db),
    edits,
    journal: new JournalStore(db),
    learners: new LearnerStore(db),
    lessons,
    places: new PlaceStore(db),
    setups: new SetupStore(db),
    snapshots,
    starts: new StartStore(db, lessons),
    upkeep: new UpkeepStore(db),
  };
}
