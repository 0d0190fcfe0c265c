/** What people type for a class. */
import { z } from 'zod';
import { msg } from '../messages/message';
import { MAX_CLASS_LESSONS, MAX_CLASS_NAME, MAX_CLASS_SIZE, MAX_MEMBER_NAME, MAX_MESSAGE } from './limits';

/** Joiners stay, since some scripts are spelt with them. Marks of direction could turn a whole row around. */
const UNPRINTABLE = /[\p{Cc}\p{Cs}\u202a-\u202e\u2066-\u2069]/u;
const VISIBLE = /[^\s\p{M}\p{Default_Ignorable_Code_Point}]/u;

export function tidyLine(typed: string): string {
  return typed.normalize().replace(/\s+/g, ' ').trim();
}

export function fitsLine(line: string, most: number): boolean {
  return line.length <= most && VISIBLE.test(line) && !UNPRINTABLE.test(line);
}

export const fitsMemberName = (name: string): boolean => fitsLine(name, MAX_MEMBER_NAME);

function line(key: 'class.badName' | 'class.badMessage', most: number): z.ZodType<string> {
  return z
    .string()
    .transform(tidyLine)
    .refine((text) => fitsLine(text, most), { params: { text: msg(key, { count: most }) } });
}

const time = z.iso
  .datetime({ offset: true })
  .transform((text) => new Date(text))
  .refine((date) => date.getUTCFullYear() >= 2000 && date.getUTCFullYear() < 3000, 'Check the year.')
  .nullable()
  .default(null);

export const messageText = line('class.badMessage', MAX_MESSAGE);

export const classSettings = z.object({
  name: line('class.badName', MAX_CLASS_NAME),
  lessons: z
    .array(z.string())
    .min(1, 'Choose at least one lesson.')
    .max(MAX_CLASS_LESSONS, `A class can have up to ${MAX_CLASS_LESSONS} lessons.`)
    .transform((slugs) => [...new Set(slugs)]),
  size: z.int().min(1).max(MAX_CLASS_SIZE).default(30),
  solutions: z.boolean().default(true),
  opensAt: time,
  closesAt: time,
});

export type ClassSettings = z.output<typeof classSettings>;
