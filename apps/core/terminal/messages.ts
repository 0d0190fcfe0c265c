import { z } from 'zod';
import {
  COMMAND_OUTPUT_BYTES,
  CONTROL,
  DATA,
  MAX_PATH_LENGTH,
  MAX_PLACES,
  MAX_REPORTED_COMMAND,
  MAX_SIZE,
  MIN_SIZE,
  TRANSCRIPT_BYTES,
  controlBody,
} from './wire';

const size = {
  cols: z.int().min(MIN_SIZE.cols).max(MAX_SIZE.cols),
  rows: z.int().min(MIN_SIZE.rows).max(MAX_SIZE.rows),
};
const colour = z.string().regex(/^#[0-9a-f]{6}$/);
const id = z.int().nonnegative();
const path = z.string().max(MAX_PATH_LENGTH);
const command = z.string().max(MAX_REPORTED_COMMAND);
const exitCode = z.int().min(0).max(999).optional();

const placeSchema = z.object({ path: path.startsWith('/'), line: z.int().positive() });
export type Place = z.infer<typeof placeSchema>;

const viewSchema = z.object({
  type: z.literal('view'),
  ...size,
  colours: z.object({ foreground: colour, background: colour }).optional(),
  /** Asks for `state` messages. */
  state: z.boolean().optional(),
});
export type View = z.infer<typeof viewSchema>;

const viewerMessageSchema = z.discriminatedUnion('type', [
  viewSchema,
  z.object({ type: z.literal('ack'), bytes: z.int().positive() }),
  z.object({ type: z.literal('run'), id, command: z.string() }),
  z.object({ type: z.literal('focus'), focused: z.boolean() }),
  z.object({ type: z.literal('pong') }),
  z.object({ type: z.literal('second-tab'), open: z.boolean() }),
  z.object({ type: z.literal('locate'), id, files: z.array(path).max(MAX_PLACES), rowsUp: z.int() }),
  z.object({ type: z.literal('recall'), id }),
  z.object({ type: z.literal('detach') }),
]);
export type ViewerMessage = z.infer<typeof viewerMessageSchema>;

/** `reason` is English, for a client of the API. A page words the `code`, which release 0.1.0's keeper does not send. */
const refusalSchema = z.object({
  reason: z.string().max(200),
  code: z
    .enum(['open', 'running', 'unnamed', 'offline', 'unanswered', 'empty', 'long', 'control'])
    .optional(),
  program: z.string().max(200).optional(),
});
export type RunRefusal = z.infer<typeof refusalSchema>;

const runResultSchema = z.discriminatedUnion('typed', [
  z.object({ typed: z.literal(true) }),
  refusalSchema.extend({ typed: z.literal(false) }),
]);
export type RunResult = z.infer<typeof runResultSchema>;

const transcriptSchema = z.object({
  command,
  exitCode,
  running: z.boolean(),
  output: z.string().max(TRANSCRIPT_BYTES),
  /** Whether the start of the output is left out. */
  cut: z.boolean(),
  places: z.array(placeSchema).max(MAX_PLACES),
});
export type Transcript = z.infer<typeof transcriptSchema>;

const keeperMessageSchema = z.discriminatedUnion('type', [
  z.object({ type: z.literal('size'), ...size }),
  z.object({ type: z.literal('ran'), id, result: runResultSchema }),
  z.object({
    type: z.literal('command-end'),
    output: z.string().max(COMMAND_OUTPUT_BYTES),
    /** Only from a bash with marks. */
    ran: z.object({ command: command.min(1), exitCode, durationMs: z.int32().nonnegative() }).optional(),
  }),
  z.object({ type: z.literal('saved') }),
  z.object({
    type: z.literal('state'),
    running: z.boolean(),
    secondTab: z.boolean(),
    lastError: placeSchema.optional(),
  }),
  z.object({
    type: z.literal('located'),
    id,
    paths: z.array(path.startsWith('/').nullable()).max(MAX_PLACES),
  }),
  z.object({ type: z.literal('recalled'), id, transcript: transcriptSchema }),
  z.object({ type: z.literal('ping') }),
]);
export type KeeperMessage = z.infer<typeof keeperMessageSchema>;
export type CommandEnd = Extract<KeeperMessage, { type: 'command-end' }>;
export type ShellState = Extract<KeeperMessage, { type: 'state' }>;
/** For the lab, and never passed on to a client. */
export type Report = Extract<KeeperMessage, { type: 'command-end' | 'saved' }>;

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
