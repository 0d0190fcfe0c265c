import { noop, uniq } from 'es-toolkit';
import { msg } from '../../core/messages/message';
import { messageOf, Problem } from '../../core/problem';
import { BASE_STACK, type StackName, stackOf } from '../../core/stacks/stacks';
import { warmShell } from './shell';
import { warmCloud } from './cloud';
import type { Patience, Sandbox, SandboxDriver, SandboxListing, Software } from './driver';
import type { HostQueue } from './host-queue';
import { poolOwner } from './owners';

/** Lets the restore that emptied a place have the cores first. */
const REFILL_DELAY_MS = 4000;
const RETRY_MS = 30_000;
const CLAIMS_KEPT = 20;

interface Spare extends Sandbox {
  stack: StackName;
}

/** Blank sandboxes that wait ready. Each is claimed once, and destroyed by whoever claimed it. */
export class Pool {
  private spares: Spare[] = [];
  /** Those made here and not yet destroyed, claimed or not. */
  private readonly held = new Set<string>();
  private making?: Promise<void>;
  private timer?: NodeJS.Timeout;
  private closed = false;
  private extra: StackName[] = [];
  /** The stacks of the latest claims, newest first. */
  private asked: StackName[] = [];
  /** No other stack is stocked, since a build would hold up every refill for minutes. */
  private readonly built = new Set<StackName>([BASE_STACK]);
  private room: () => number = () => Infinity;

  constructor(
    private readonly driver: SandboxDriver,
    private readonly queue: HostQueue,
    private readonly wanted: number,
    private readonly log: (message: string) => void,
    /** Its id. Each replica has spares of its own, so no two can claim one. */
    private readonly replica?: string,
  ) {
    this.refillIn(0);
  }

  /** `room` is how many sandboxes fit beside those in use. Spares never take more. */
  keepWithin(room: () => number): void {
    this.room = room;
  }

  /** For classes that are about to start. `tend` removes those that are no longer wanted. */
  keepExtra(stacks: StackName[]): void {
    this.extra = stacks;
    uniq(stacks).forEach((stack) => this.stockOnceBuilt(stack));
    this.refillIn(0);
  }

  private stockOnceBuilt(stack: StackName): void {
    if (this.built.has(stack)) return;
    // Whoever starts a lesson of that stack is told why it cannot be had.
    this.driver.provide(stack).then(() => this.built.add(stack), noop);
  }

  private get size(): number {
    return Math.max(0, Math.min(this.wanted + this.extra.length, this.room()));
  }

  /** Classes come first. Then each stack in use has one spare, and the rest follow the latest claims. */
  private get stock(): { lacking: StackName[]; surplus: Spare[] } {
    const [asked = [], extra = []] = [this.asked, this.extra].map((some) =>
      some.filter((one) => this.built.has(one)),
    );
    const usual = Array<StackName>(this.wanted).fill(asked[0] ?? BASE_STACK);
    const lacking = [...extra, ...uniq(asked), ...asked, ...usual].slice(0, this.size);
    const surplus: Spare[] = [];
    for (const spare of this.spares) {
      if (lacking.includes(spare.stack)) lacking.splice(lacking.indexOf(spare.stack), 1);
      else surplus.push(spare);
    }
    return { lacking, surplus };
  }

  /** Nothing, while the pool is full, if only of spares that `tend` is yet to remove. */
  private get nextStack(): StackName | undefined {
    return this.spares.length < this.size ? this.stock.lacking[0] : undefined;
  }

  get status(): { ready: number; size: number } {
    return { ready: this.spares.length - this.stock.surplus.length, size: this.size };
  }

  holds(id: string): boolean {
    return this.held.has(id);
  }

  /** For one that has gone to another replica with its attempt. */
  disown(id: string): void {
    this.held.delete(id);
  }

  /** Whether it may have a sandbox that `holds` does not know yet. */
  get isMaking(): boolean {
    return this.making !== undefined;
  }

  /** A new sandbox, if none waits or the lesson has an image of its own. */
  async claim(owner: string, software: Software = {}, patience?: Patience): Promise<Sandbox> {
    if (this.closed) throw new Problem(msg('server.stopping'));
    if (software.image) return this.driver.create(owner, software, patience);
    const stack = stackOf(software);
    this.asked = [stack, ...this.asked].slice(0, CLAIMS_KEPT);
    this.stockOnceBuilt(stack);
    const spare = this.spares.find((one) => one.stack === stack);
    if (!spare) return this.driver.create(owner, software, patience);
    this.spares = this.spares.filter((one) => one !== spare);
    this.refillIn(REFILL_DELAY_MS);
    return spare;
  }

  /** Lists the sandboxes, and replaces the spares that have lost a container or would not last. */
  async tend(): Promise<SandboxListing[]> {
    // Read before the listing, which then cannot be older than any of them.
    const waiting = [...this.spares];
    const listed = await this.driver.list();
    const fit = new Set(listed.filter((one) => one.whole && !one.unfitToClaim).map(({ id }) => id));
    const unfit = this.spares.filter((spare) => waiting.includes(spare) && !fit.has(spare.id));
    this.spares = this.spares.filter((spare) => !unfit.includes(spare));
    // A sandbox with an image of its own takes room without taking a spare.
    const { surplus } = this.stock;
    this.spares = this.spares.filter((spare) => !surplus.includes(spare));
    this.refillIn(0);
    await Promise.all([...unfit, ...surplus].map((spare) => spare.destroy()));
    return listed;
  }

  async close(): Promise<void> {
    this.closed = true;
    clearTimeout(this.timer);
    await this.making;
    await Promise.allSettled(this.spares.splice(0).map((spare) => spare.destroy()));
  }

  /** One at a time: the timer stays set until its sandbox is made. */
  private refillIn(delayMs: number): void {
    if (this.closed || this.timer || !this.nextStack) return;
    this.timer = setTimeout(() => void this.refillInTurn(), delayMs);
  }

  private async refillInTurn(): Promise<void> {
    const failure = await this.queue.run('refill', () => this.refill()).catch(messageOf);
    if (failure && !this.closed) this.log(`The pool of ready sandboxes cannot be filled: ${failure}`);
    this.timer = undefined;
    this.refillIn(failure ? RETRY_MS : 0);
  }

  private async refill(): Promise<void> {
    const stack = this.nextStack;
    if (this.closed || !stack) return;
    const making = this.make(stack);
    this.making = making.catch(() => undefined).finally(() => (this.making = undefined));
    await making;
  }

  private async make(stack: StackName): Promise<void> {
    const made = await this.driver.create(poolOwner(this.replica), { stack });
    this.held.add(made.id);
    const spare = { ...made, stack, destroy: () => made.destroy().finally(() => this.held.delete(made.id)) };
    try {
      await Promise.all([warmCloud(spare), warmShell(spare)]);
      this.spares.push(spare);
    } catch (error) {
      await spare.destroy().catch(() => undefined);
      throw error;
    }
  }
}
