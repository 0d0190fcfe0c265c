/** Reads what can be read of settings that fail their schema, so that one error hides no others. */
import { isPlainObject, mapValues } from 'es-toolkit';
import { z } from 'zod';
import { UNREADABLE } from './findings';

/** The result has the schema's shape, with `UNREADABLE` for each name that may have been lost. */
export function salvage<Schema extends z.ZodType>(schema: Schema, value: unknown): z.output<Schema> {
  return read(schema, value) as z.output<Schema>;
}

function read(schema: unknown, value: unknown): unknown {
  if (schema instanceof z.ZodOptional) return value === undefined ? value : read(schema.unwrap(), value);
  if (schema instanceof z.ZodDefault || schema instanceof z.ZodPrefault)
    return read(schema.unwrap(), value ?? schema.def.defaultValue);
  if (schema instanceof z.ZodLazy) return read(schema.unwrap(), value);
  if (schema instanceof z.ZodObject) {
    const given = isPlainObject(value) ? value : {};
    const entries = Object.entries(schema.shape).map(([name, field]) => [name, read(field, given[name])]);
    return Object.fromEntries(entries.filter(([, inner]) => inner !== undefined));
  }
  if (schema instanceof z.ZodArray)
    return (Array.isArray(value) ? value : [undefined]).map((item) => read(schema.element, item));
  if (schema instanceof z.ZodRecord) {
    const given: Record<string, unknown> = isPlainObject(value) ? value : { [UNREADABLE]: undefined };
    return mapValues(given, (inner) => read(schema.valueType, inner));
  }
  const parsed = (schema as z.ZodType).safeParse(value);
  return parsed.success ? parsed.data : schema instanceof z.ZodString ? UNREADABLE : undefined;
}
