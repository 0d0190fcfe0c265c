import { createInterface } from 'node:readline';
import { addAbortSignal, type Readable } from 'node:stream';

export const PLATFORM = 'linux/amd64';

interface EngineEvent {
  stream?: string;
  status?: string;
  error?: string;
}

/** Follows a build, pull or import to its end. The engine reports failure inside a 200 response. */
export async function followEvents(
  response: NodeJS.ReadableStream,
  signal: AbortSignal,
  onEvent: (event: EngineEvent) => void = () => {},
): Promise<void> {
  // Dropping the connection is what makes the engine stop the job and remove its container.
  const input = addAbortSignal(signal, response as Readable);
  try {
    for await (const line of createInterface({ input, crlfDelay: Infinity })) {
      const event = JSON.parse(line) as EngineEvent;
      if (event.error) throw new Error(event.error);
      onEvent(event);
    }
  } finally {
    // Left open, it would turn a later abort into an error that nobody listens for.
    input.destroy();
  }
  signal.throwIfAborted();
}
