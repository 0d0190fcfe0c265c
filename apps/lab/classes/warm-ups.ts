import type { WarmUpView } from '../../core/classes/board';
import { WARM_UP_MINUTES } from '../../core/classes/limits';
import { msg } from '../../core/messages/message';
import { messageOf, Problem } from '../../core/problem';
import { type StackName, stackOf } from '../../core/stacks/stacks';
import type { Lab } from '../lab';
import type { Catalog } from '../lessons/catalog';
import { logFailure } from '../operations/log';
import type { Classroom } from './classroom';

const LOOK_EVERY_MS = 1000;

/** Grows the pool for classes that are about to start, until their members have come or the time is up. */
export class WarmUps {
  private readonly rooms = new Set<Classroom>();
  private timer?: NodeJS.Timeout;

  constructor(private readonly catalog: Catalog) {}

  /** In place of the class's earlier one. A count of 0 only ends that. */
  begin(room: Classroom, count: number, lab: Lab): void {
    const { size } = room.record;
    if (count > size) throw new Problem(msg('class.overSize', { count: size }), 'bad-request');
    const warmUp = { wanted: count, ready: 0, possible: 0, until: Date.now() + WARM_UP_MINUTES * 60_000 };
    room.warmUp = warmUp;
    this.rooms.add(room);
    this.timer ??= setInterval(() => this.look(lab), LOOK_EVERY_MS).unref();
    this.look(lab);
    void this.runSetups(lab, room, warmUp);
  }

  /** One for each sandbox that is wanted. A class starts with its first lesson. */
  private stacksFor({ record, warmUp }: Classroom): StackName[] {
    const [first] = record.lessons.flatMap((slug) => this.catalog.get(slug) ?? []);
    return Array<StackName>(warmUp?.wanted ?? 0).fill(stackOf(first?.lesson.sandbox ?? {}));
  }

  private look({ pool }: Lab): void {
    for (const room of this.rooms) {
      const { wanted = 0, until = 0 } = room.warmUp ?? {};
      if (wanted > 0 && until > Date.now() && !room.deleted) continue;
      this.rooms.delete(room);
      room.warmUp = undefined;
      room.changed();
    }
    pool.keepExtra([...this.rooms].flatMap((room) => this.stacksFor(room)));
    // Classes share the pool, and the first to ask is the first to be counted.
    let { ready, size } = pool.status;
    for (const room of this.rooms) {
      const { warmUp } = room;
      if (!warmUp) continue;
      warmUp.ready = Math.min(warmUp.wanted, ready);
      warmUp.possible = Math.min(warmUp.wanted, size);
      ready -= warmUp.ready;
      size -= warmUp.possible;
      room.changed();
    }
    if (this.rooms.size > 0) return;
    clearInterval(this.timer);
    this.timer = undefined;
  }

  /** A lesson's setup runs once, and would otherwise keep the whole class waiting. */
  private async runSetups({ prepared }: Lab, room: Classroom, warmUp: WarmUpView): Promise<void> {
    for (const bundle of room.record.lessons.flatMap((slug) => this.catalog.get(slug) ?? [])) {
      if (room.warmUp !== warmUp) return;
      const { title } = bundle.lesson;
      await prepared
        .get(bundle, () => (warmUp.preparing = title))
        .catch((error: unknown) => {
          warmUp.failure = title;
          logFailure(`The setup of ${bundle.slug} failed: ${messageOf(error)}`);
        });
      warmUp.preparing = undefined;
    }
  }
}
