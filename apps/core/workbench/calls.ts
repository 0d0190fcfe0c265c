/** What each of a learner's commands asked of the cloud. */
import { z } from 'zod';

const name = z.string().max(1000);
/** The latest that a `Date` takes. */
const time = z.number().min(0).max(8.64e15);

/** As the gateway's calls.py notes them, in no order. */
export const notedCalls = z.object({
  calls: z
    .array(
      z.object({
        seq: z.number(),
        time,
        caller: z.enum(['terraform', 'aws', 'az', 'other']),
        service: name,
        call: name,
        names: z.array(name).max(10),
        read: z.boolean(),
        error: z.object({ code: name, message: z.string().max(2000) }).optional(),
      }),
    )
    .max(3000),
  /** The time of the latest that is no longer kept, or 0. */
  dropped: time,
});
export type NotedCalls = z.infer<typeof notedCalls>;
export type NotedCall = NotedCalls['calls'][number];

export const loggedCommands = z
  .array(z.object({ command: z.array(name).max(50), startedAt: z.number().min(0) }))
  .max(1000);

export interface CountedCall {
  service: string;
  call: string;
  /** Of the objects that it names or made. Never their settings or content. */
  names: string[];
  /** `absent`: a read of Terraform's was told that there is no such thing, which is how it finds that out. */
  outcome: 'read' | 'written' | 'absent' | 'refused';
  error?: { code: string; message: string };
  /** How many times it was made with this outcome, as by retries. */
  count: number;
}

export interface CallingCommand {
  /** The same from one answer to the next. */
  id: string;
  /** With `…` for each value that might be a secret. None for a program that the command log does not cover. */
  command?: string;
  /** Of its first call. */
  at: string;
  /** In the order in which each was first made. */
  calls: CountedCall[];
  /** Some of its calls may be no longer kept. */
  partial: boolean;
}

export interface CallsView {
  /** Those that called the cloud, the latest first. */
  commands: CallingCommand[];
  /** Whether earlier ones are left out. */
  cut: boolean;
}
