import type { Attempts } from '../attempts/attempts';
import type { Starts } from '../attempts/starts';
import type { Classrooms } from '../classes/classrooms';
import type { LearnerStore } from '../store/learner-store';
import type { Browsers } from './browsers';

type Parts = { attempts: Attempts; starts: Starts; classrooms: Classrooms; browsers: Browsers };

/** What changes all that a learner has at once. None of their attempts is made meanwhile. */
export class Learners {
  constructor(
    private readonly store: LearnerStore,
    private readonly parts: Parts,
  ) {}

  /** Hands one learner's attempts to another, running sandboxes and all. `isStored` if another replica has begun. */
  async merge(from: string, to: string, isStored = false): Promise<void> {
    const { attempts, starts, classrooms, browsers } = this.parts;
    if (from === to) return;
    await starts.turns.run(from, async () => {
      if (!isStored) await this.store.merge(from, to);
      // Their sockets are to attempts that are someone else's now.
      browsers.shutOut(from);
      for (const attempt of await attempts.where(({ learner }) => learner === from)) attempt.learner = to;
      for (const { room, member } of await classrooms.inMemory(from)) {
        member.learner = to;
        await room.mergeMembers();
      }
    });
  }

  /** Deletes all that is stored of a learner, and destroys their sandboxes. */
  erase(learner: string): Promise<void> {
    const { attempts, starts, classrooms, browsers } = this.parts;
    const remove = async (): Promise<void> => {
      await this.store.erase(learner);
      // Their sockets stay open for the last view.
      browsers.forget(learner);
      for (const { room, member } of await classrooms.inMemory(learner)) room.drop([member]);
    };
    return starts.turns.run(learner, () => attempts.erase((attempt) => attempt.learner === learner, remove));
  }
}
