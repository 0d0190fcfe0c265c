/** What the server and the guest program say to each other: a line of JSON, and perhaps a tar after it. */
import { z } from 'zod';
import type { Command } from './evidence/observer';
import type { CloudReply } from './evidence/documents';
import type { Condition, FactSource } from './checks/conditions';
import type { Facts } from './fields/facts';
import type { Engine, Freed } from './lesson/schema';
import { textSchema } from './messages/schema';
import type { TimedCommand } from './rules/acts';
import { KINDS, MAX_FINDINGS } from './rules/findings';
import type { Project } from './rules/world';
import { inspectionSchema } from './workbench/comparison';
import { MAX_DETAIL, MAX_DIAGNOSTICS, MAX_SUMMARY } from './workbench/diagnostics';

/** One line that can be stored and logged: PostgreSQL takes neither NUL nor half of a surrogate pair. */
const printable = (text: string): string => text.replaceAll(/[\p{Cc}\p{Cs}]/gu, '\uFFFD');
const line = (most: number): z.ZodType<string> => z.string().max(most).overwrite(printable);

/** The commands in a header take at most 200,000 characters, and JSON up to six bytes for each. */
const MAX_HEADER_BYTES = 2 * 2 ** 20;

export const captureSchema = z.object({
  /** Names a Terraform process of the learner’s, if one runs, and the way out. */
  busy: textSchema(1000, printable).optional(),
  /** Of the files, without those that the shell and editors keep for themselves. */
  digest: z.string().max(64),
  commands: z.array(z.array(z.string().max(1000)).max(100)).max(1000),
  /** When each of them began, in milliseconds since the epoch. Zero if the log does not say. */
  startedAt: z.array(z.number()).max(1000).optional(),
  /** Why some files were left out, if they were. */
  overflow: textSchema(2000, printable).optional(),
  /** A folder that has no room left. */
  full: line(100).optional(),
  /** A file of the project that looks as a failed write would leave it. */
  cutShort: line(300).optional(),
});
export type CaptureHeader = z.infer<typeof captureSchema>;

/** A world as the checker packed it. The server keeps it and hands it back, but never opens it. */
export type PackedWorld = string;
export const MAX_WORLD_LENGTH = 4 * 2 ** 20;

/** Asks for the world, once the conditions are judged. */
export interface Survey {
  onlyIfAllHold?: boolean;
  baseline?: PackedWorld;
  /** The trail's last write before the baseline. */
  since: number;
  /** With these, the world is held to the rules. */
  references?: { start: PackedWorld; answers: PackedWorld[]; later: PackedWorld[]; frees: Freed[] };
  /** This world's plans have just been applied, and it is to be given back with their real values. */
  beforeApply?: PackedWorld;
  /** Only access is held to the rules. */
  onlyAccess?: boolean;
}

export interface JudgeRequest {
  engine: Engine;
  /** The settings with which script checks, and readings that the learner is refused, act as the administrator. */
  administrator?: Record<string, string>;
  hasIdentities?: boolean;
  /** The lesson's own settings, for Terraform and for script checks. */
  env?: Record<string, string>;
  conditions: Condition[];
  remember: Record<string, FactSource>;
  facts: Facts;
  commands: Command[];
  /** By `cloudCallKey`. */
  cloud: Record<string, CloudReply>;
  /** Only those that the conditions and facts name. */
  scripts: Record<string, string>;
  /** Projects whose pending plans are applied before anything is judged. */
  apply?: Project[];
  /** A `Trail` as JSON. */
  trail?: string;
  timedCommands?: TimedCommand[];
  /** Guards to judge after each write that is later than `since`. */
  history?: { guards: Condition[]; since: number };
  survey?: Survey;
}

/** A view's question to the checker. */
export interface InspectRequest extends Pick<JudgeRequest, 'engine' | 'env'> {
  /** The root module's folder, relative to the project. By default, the first. */
  root?: string;
  /** Whether to compare code, state and cloud, beyond giving the diagnostics. */
  rows: boolean;
}

export const outcomeSchema = z.object({
  status: z.enum(['holds', 'misses', 'blocked']),
  expected: textSchema(8000).optional(),
  actual: textSchema(8000).optional(),
  diagnostic: textSchema(8000).optional(),
});

export const judgeReplySchema = z.object({
  outcomes: z.array(outcomeSchema),
  facts: z.record(
    z.string(),
    z.union([z.object({ value: z.json() }), z.object({ missing: textSchema(16_000) })]),
  ),
  /** For each guard of `history`, how it first missed. */
  breaks: z.array(outcomeSchema.nullable()).default([]),
  /** The gateway's notes do not cover all of `history`. */
  unnoted: z.boolean().optional(),
  survey: z
    .object({
      world: z.base64().max(MAX_WORLD_LENGTH),
      /** Those whose plans would write to something. */
      pending: z
        .array(z.object({ root: line(1000), workspace: line(1000), selected: z.boolean() }))
        .max(1000),
      /** Some access that they give is known only after an apply. */
      opaque: z.boolean().optional(),
      filesDigest: line(64).optional(),
      findings: z
        .array(
          z.object({
            kind: z.enum(KINDS),
            done: z.boolean(),
            evidence: textSchema(4000),
          }),
        )
        .max(MAX_FINDINGS),
    })
    .optional(),
  /** Of what a trial on an empty cloud would be given. */
  codeDigest: z.string().max(64),
});
export type JudgeReply = z.infer<typeof judgeReplySchema>;

const position = z.object({ line: z.int().positive(), column: z.int().positive() });
const diagnostic = z.object({
  severity: z.enum(['error', 'warning']),
  // One more for the ellipsis of a text that was cut.
  summary: textSchema(MAX_SUMMARY + 1),
  detail: textSchema(MAX_DETAIL + 1),
  range: z.object({ path: z.string().max(4096), start: position, end: position }).optional(),
});
export const inspectReplySchema = inspectionSchema.extend({
  diagnostics: z.array(diagnostic).max(MAX_DIAGNOSTICS),
});

/** The header is empty if the first line is too long to be one. */
export function splitAtHeader(message: Uint8Array): { header: Uint8Array; tar: Uint8Array } {
  const end = message.subarray(0, MAX_HEADER_BYTES).indexOf(0x0a) + 1;
  return { header: message.subarray(0, end), tar: message.subarray(end) };
}

/** `whole`: as saved. `checked`: without what Terraform installed. `code`: also without state and plans. */
export type CopyKind = 'whole' | 'checked' | 'code';

export interface ScriptRequest {
  script: string;
  env: Record<string, string>;
  stopOnError: boolean;
  timeoutMs: number;
}

export const scriptReplySchema = z.object({
  /** Null when it was cut off. */
  exitCode: z.number().nullable(),
  /** The end of both outputs together. */
  transcript: z.string().max(20_000),
  /** Why it was cut off. */
  cutOff: textSchema(1000).optional(),
});
export type ScriptReply = z.infer<typeof scriptReplySchema>;
