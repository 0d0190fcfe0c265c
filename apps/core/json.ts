import { isPlainObject } from 'es-toolkit';

export type Json = string | number | boolean | null | Json[] | { [key: string]: Json };

/** None, for anything but an object. */
export function membersOf(value: Json | undefined): Record<string, Json> {
  return isPlainObject(value) ? (value as Record<string, Json>) : {};
}
