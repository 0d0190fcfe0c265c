/** Has the lessons' stacks built, and tells the catalog of any that cannot be, so that it offers no lesson that could not start. */
import { setTimeout as delay } from 'node:timers/promises';
import { messageOf } from '../../core/problem';
import { type StackName, stackOf } from '../../core/stacks/stacks';
import type { Catalog } from '../lessons/catalog';
import type { SandboxDriver } from '../sandboxes/driver';

const RETRY_MS = 10 * 60_000;

/** Until the signal. While a stack is being built for the first time, its lessons are offered and their learners wait. */
export function watchStacks(
  catalog: Catalog,
  driver: Pick<SandboxDriver, 'provide'>,
  signal: AbortSignal,
  retryMs: number = RETRY_MS,
): void {
  const asked = new Set<StackName>();
  const provide = async (stack: StackName): Promise<void> => {
    for (;;) {
      const obstacle = await driver.provide(stack).then(() => undefined, messageOf);
      if (signal.aborted) return;
      catalog.noteStack(stack, obstacle);
      if (obstacle === undefined) return;
      await delay(retryMs, undefined, { ref: false });
      if (signal.aborted) return;
    }
  };
  const look = (): void => {
    for (const stack of catalog.all().map(({ lesson }) => stackOf(lesson.sandbox))) {
      if (!asked.has(stack)) void provide(stack);
      asked.add(stack);
    }
  };
  catalog.on('change', look);
  look();
}
