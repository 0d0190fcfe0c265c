import { z } from 'zod';
import { COMMAND_OUTPUT_BYTES, CONTROL, DATA, MAX_SIZE, MIN_SIZE, controlBody } from './wire';

const size = {
  cols: z.int().min(MIN_SIZE.cols).max(MAX_SIZE.cols),
  rows: z.int().min(MIN_SIZE.rows).max(MAX_SIZE.rows),
};
const colour = z.string().regex(/^#[0-9a-f]{6}$/);
const runId = z.int().nonnegative();

const viewSchema = z.object({
  type: z.literal('view'),
  ...size,
  colours: z.object({ foreground: colour, background: colour }).optional(),
});
export type View = z.infer<typeof viewSchema>;

const viewerMessageSchema = z.discriminatedUnion('type', [
  viewSchema,
  z.object({ type: z.literal('ack'), bytes: z.int().positive() }),
  z.object({ type: z.literal('run'), id: runId, command: z.string() }),
  z.object({ type: z.literal('focus'), focused: z.boolean() }),
  z.object({ type: z.literal('pong') }),
]);
export type ViewerMessage = z.infer<typeof viewerMessageSchema>;

const runResultSchema = z.discriminatedUnion('typed', [
  z.object({ typed: z.literal(true) }),
  z.object({ typed: z.literal(false), reason: z.string().max(200) }),
]);
export type RunResult = z.infer<typeof runResultSchema>;

const keeperMessageSchema = z.discriminatedUnion('type', [
  z.object({ type: z.literal('size'), ...size }),
  z.object({ type: z.literal('ran'), id: runId, result: runResultSchema }),
  z.object({ type: z.literal('command-end'), output: z.string().max(COMMAND_OUTPUT_BYTES) }),
  z.object({ type: z.literal('ping') }),
]);
export type KeeperMessage = z.infer<typeof keeperMessageSchema>;

export interface Data {
  type: 'data';
  bytes: Uint8Array;
}

function read<Control>(schema: z.ZodType<Control>, message: Uint8Array): Control | Data {
  if (message[0] === DATA) return { type: 'data', bytes: message.subarray(1) };
  if (message[0] !== CONTROL) throw new Error('the first byte must be 0 (data) or 1 (JSON)');
  const { data, error } = schema.safeParse(controlBody(message));
  if (error) throw new Error(error.issues.map(({ path, message }) => `${path.join('.')}: ${message}`)[0]);
  return data;
}

/** Throws on a bad message. */
export function readViewerMessage(message: Uint8Array): ViewerMessage | Data {
  return read(viewerMessageSchema, message);
}

/** Throws on a bad message. */
export function readKeeperMessage(message: Uint8Array): KeeperMessage | Data {
  return read(keeperMessageSchema, message);
}
