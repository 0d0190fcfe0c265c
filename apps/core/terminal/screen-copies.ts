/** What the keeper sends to a watcher: each frame is the JSON of every tab's screen. */
import { z } from 'zod';
import { MAX_SIZE } from './wire';

export const COPY_EVERY_MS = 250;
export const MAX_COPY_CHARACTERS = 80_000;
/** Two tabs, and JSON spends up to six bytes on a character. */
export const MAX_COPIES_BYTES = 2 ** 20;

const screenCopy = z.object({
  cols: z.int().min(1).max(MAX_SIZE.cols),
  rows: z.int().min(1).max(MAX_SIZE.rows),
  /** Output that draws it. */
  text: z.string().max(MAX_COPY_CHARACTERS),
});
export type ScreenCopy = z.infer<typeof screenCopy>;
export const screenCopies = z.array(screenCopy).max(2);
