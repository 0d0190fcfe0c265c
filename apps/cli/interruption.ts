import { constants } from 'node:os';

export interface Interruption {
  signal: AbortSignal;
  /** Resolves at the first Ctrl-C or request to stop, with the status that a shell would give. */
  status: Promise<number>;
}

/** A terminal and npm each pass on the same Ctrl-C, so only a clearly later one means "stop now". */
const SAME_KEYPRESS_MS = 2000;

export function watchInterruption(): Interruption {
  const controller = new AbortController();
  let firstAt = Infinity;
  const status = new Promise<number>((resolve) => {
    for (const name of ['SIGINT', 'SIGTERM', 'SIGHUP'] as const) {
      process.on(name, () => {
        const code = 128 + constants.signals[name];
        if (name === 'SIGINT' && performance.now() - firstAt > SAME_KEYPRESS_MS) process.exit(code);
        firstAt = Math.min(firstAt, performance.now());
        resolve(code);
        controller.abort();
      });
    }
  });
  // A closed terminal or pipe must not stop the clean-up halfway.
  for (const stream of [process.stdout, process.stderr]) stream.on('error', () => undefined);
  return { signal: controller.signal, status };
}
