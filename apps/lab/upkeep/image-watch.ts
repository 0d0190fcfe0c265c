/** Tells the catalog which lessons' own images are built, so that it offers no lesson that could not start. */
import { setTimeout as delay } from 'node:timers/promises';
import { uniqBy } from 'es-toolkit';
import type { Bundle } from '../../core/lesson/bundle';
import type { Catalog } from '../lessons/catalog';
import { faultOfImage, imageKeyOf } from '../lessons/own-image';
import type { SandboxDriver } from '../sandboxes/driver';
import { UnfitImage } from '../sandboxes/unfit-image';

/** An engine is only asked, while a cluster must start a Pod. */
export const LOOK_EVERY_MS = { docker: 3000, kubernetes: 300_000 };
/** A cluster takes a minute to give up on a pull, and other lessons must not wait for that. */
const PATIENCE_MS = 15_000;

export class ImageWatch {
  private readonly underWay = new Map<string | undefined, Promise<void>>();

  constructor(
    private readonly catalog: Catalog,
    private readonly lab: Promise<{ driver: Pick<SandboxDriver, 'identify'> }>,
    private readonly signal: AbortSignal,
  ) {}

  /** Until the signal. Returns as the first look does. */
  start(everyMs: number): Promise<void> {
    const { catalog, signal } = this;
    catalog.on('change', () => void this.look(catalog.all().filter((one) => !catalog.knowsImageOf(one))));
    const timer = setInterval(() => void this.look(), everyMs).unref();
    signal.addEventListener('abort', () => clearInterval(timer));
    return this.look();
  }

  /** An answer that is slow to come is not waited for, and counts when it comes. */
  async look(bundles = this.catalog.all()): Promise<void> {
    const looks = uniqBy(bundles.filter(imageKeyOf), imageKeyOf).map((bundle) => {
      const key = imageKeyOf(bundle);
      const look = this.underWay.get(key) ?? this.ask(bundle).finally(() => this.underWay.delete(key));
      this.underWay.set(key, look);
      return look;
    });
    if (looks.length) await Promise.race([Promise.all(looks), delay(PATIENCE_MS, undefined, { ref: false })]);
  }

  private async ask(bundle: Bundle): Promise<void> {
    // A lab that fails to open is reported by its opener.
    const lab = await this.lab.catch(() => undefined);
    if (!lab || this.signal.aborted) return;
    const fault = await faultOfImage(lab.driver, bundle);
    // An outage says nothing of the image, so what was known stands.
    const isOutage = fault && !(fault instanceof UnfitImage);
    if (this.signal.aborted || (isOutage && this.catalog.knowsImageOf(bundle))) return;
    this.catalog.noteImage(bundle, fault);
  }
}
