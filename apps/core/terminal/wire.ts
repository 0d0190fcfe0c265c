/** A message is one byte for its kind, then terminal bytes or JSON. `messages.ts` has the JSON. */

export const DATA = 0;
export const CONTROL = 1;

export const MAX_VIEWER_MESSAGE = 64 * 1024;
export const MAX_KEEPER_MESSAGE = 128 * 1024;
export const MAX_DATA_BYTES = MAX_VIEWER_MESSAGE - 1;
export const MAX_PASTE_BYTES = 2 * 1024 * 1024;
export const MAX_SCREEN_BYTES = 2 * 1024 * 1024;
export const MAX_COMMAND_LENGTH = 16_000;
export const COMMAND_OUTPUT_BYTES = 16 * 1024;
export const TRANSCRIPT_BYTES = 40 * 1024;
export const MAX_REPORTED_COMMAND = 2000;
export const MAX_PATH_LENGTH = 400;
export const MAX_PLACES = 20;

export type TabNumber = 1 | 2;

export const MIN_SIZE = { cols: 10, rows: 2 };
export const MAX_SIZE = { cols: 500, rows: 200 };
export const SCROLLBACK_LINES = 5000;

/** A viewer acknowledges output once it has drawn this much. */
export const ACK_BYTES = 32 * 1024;
/** The keeper sets the pace, since a browser slows the timers of a hidden tab. */
export const PING_MS = 5000;
export const SILENCE_MS = 30_000;

const encoder = new TextEncoder();
const decoder = new TextDecoder();

function tagged(kind: number, body: Uint8Array): Uint8Array<ArrayBuffer> {
  const message = new Uint8Array(body.length + 1);
  message[0] = kind;
  message.set(body, 1);
  return message;
}

export function dataMessages(bytes: Uint8Array): Uint8Array<ArrayBuffer>[] {
  return Array.from({ length: Math.ceil(bytes.length / MAX_DATA_BYTES) }, (_, index) =>
    tagged(DATA, bytes.subarray(index * MAX_DATA_BYTES, (index + 1) * MAX_DATA_BYTES)),
  );
}

export function controlMessage<Message extends { type: string }>(message: Message): Uint8Array<ArrayBuffer> {
  return tagged(CONTROL, encoder.encode(JSON.stringify(message)));
}

export function controlBody(message: Uint8Array): unknown {
  return JSON.parse(decoder.decode(message.subarray(1)));
}

/** Why this text cannot be typed as a command, if it cannot. */
export function commandProblem(
  command: string,
): { code: 'empty' | 'long' | 'control'; reason: string } | undefined {
  if (!command.trim()) return { code: 'empty', reason: 'the command is empty' };
  if (command.length > MAX_COMMAND_LENGTH)
    return { code: 'long', reason: `the command is over ${MAX_COMMAND_LENGTH} characters long` };
  if (/[^\P{Cc}\n\t]/u.test(command))
    return { code: 'control', reason: 'the command holds a control character' };
  return undefined;
}
