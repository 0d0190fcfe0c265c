import { sortBy } from 'es-toolkit';

/** All that decides an item's position, so that queues in several processes can agree on it. */
export interface Turn {
  group: string;
  lap: number;
  /** In milliseconds of the system's clock. */
  joinedAt: number;
}

export interface Entry<Item> extends Turn {
  item: Item;
}

/** Groups take turns, one item each in every lap; within a lap or a group, the first to come is served first. */
export class FairQueue<Item> {
  private entries: Entry<Item>[] = [];
  private lap = 0;
  private lastJoinedAt = 0;

  get items(): Item[] {
    return this.entries.map(({ item }) => item);
  }

  get length(): number {
    return this.entries.length;
  }

  /** From 1, or nothing if it does not wait. */
  positionOf(item: Item): number | undefined {
    return this.entries.findIndex((entry) => entry.item === item) + 1 || undefined;
  }

  turnOf(item: Item): Turn | undefined {
    return this.entries.find((entry) => entry.item === item);
  }

  /** Never into the lap that is being served, which a stream of newcomers could then prolong for ever. */
  add(item: Item, group: string): void {
    const laps = this.entries.filter((entry) => entry.group === group).map(({ lap }) => lap);
    const lap = Math.max(this.lap, ...laps) + 1;
    const behind = this.entries.findIndex((entry) => entry.lap > lap);
    const joinedAt = (this.lastJoinedAt = Math.max(Date.now(), this.lastJoinedAt + 1));
    this.entries.splice(behind < 0 ? this.entries.length : behind, 0, { item, group, lap, joinedAt });
  }

  /** Takes in items that have their turns from another queue, in place of those that `go`. */
  merge(entries: Entry<Item>[], go: (item: Item) => boolean = () => false): void {
    const all = [...this.entries.filter(({ item }) => !go(item)), ...entries];
    this.entries = sortBy(all, ['lap', 'joinedAt', 'group']);
    this.lap = this.entries[0]?.lap ?? this.lap;
  }

  replace(item: Item, by: Item): void {
    for (const entry of this.entries) if (entry.item === item) entry.item = by;
  }

  remove(item: Item): void {
    this.entries = this.entries.filter((entry) => entry.item !== item);
  }

  /** Takes out those that `may` be served among the first few. */
  serve(count: number, may: (item: Item) => boolean = () => true): Item[] {
    const served = this.entries.slice(0, Math.max(0, count)).filter(({ item }) => may(item));
    this.entries = this.entries.filter((entry) => !served.includes(entry));
    this.lap = served.at(-1)?.lap ?? this.lap;
    return served.map(({ item }) => item);
  }
}
