/** What several routes take or give. */
import { z } from 'zod';
import { gives } from './route';

/** The database holds neither NUL nor half of a surrogate pair. */
export const text = z.string().regex(/^[^\0\p{Cs}]*$/u, 'Give text without NUL');
export const line = z.string().regex(/^[^\p{Cc}\p{Cs}]*$/u, 'Give one line of text');
export const fileText = z.string().regex(/^\P{Cs}*$/u, 'Give text that UTF-8 can hold');
export const fileHash = z.string().regex(/^[0-9a-f]{64}$/, 'Give the hash that came with the file');

export const nothing = gives<object>('`{}`');
