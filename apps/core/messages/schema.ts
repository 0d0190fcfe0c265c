/** Checks messages that come from a sandbox or from the database. */
import { z } from 'zod';
import { english } from './catalogs';
import en from './languages/en.json';
import { mapStrings, type Text } from './message';

/** JSON takes up to six characters for one, and keys and brackets take more. */
const JSON_FACTOR = 8;

const shape: z.ZodType = z.lazy(() =>
  z.union([
    z.string(),
    z.array(shape),
    z.strictObject({
      key: z.string().refine((key) => Object.hasOwn(en, key)),
      args: z.record(z.string(), z.union([z.number(), shape])).optional(),
    }),
  ]),
);

function isText(value: unknown, most: number): boolean {
  if (typeof value === 'string') return value.length <= most;
  try {
    if (JSON.stringify(value).length > most * JSON_FACTOR) return false;
    // This throws if an argument is missing.
    return english(shape.parse(value) as Text).length <= most * 2;
  } catch {
    return false;
  }
}

/** A text of about `most` characters, whose keys are known. `clean` is applied to each string in it. */
export function textSchema(most: number, clean = (literal: string): string => literal): z.ZodType<Text> {
  return z.custom<Text>((value) => isText(value, most)).transform((text) => mapStrings(text, clean));
}
