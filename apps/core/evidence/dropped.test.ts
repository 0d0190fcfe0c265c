import { expect, test } from 'vitest';
import { isDropped } from './dropped';

test.each([
  'request send failed, Post "http://127.0.0.1:4566/": EOF',
  '│ Error: reading: Get "http://localhost:4566/b": read tcp 127.0.0.1:5112->127.0.0.1:4566: read: connection\n│ reset by peer',
  'Connection was closed before we received a valid response from endpoint URL: "http://127.0.0.1:4566/".',
])('%j is our fault', (output) => expect(isDropped(output)).toBe(true));

test.each([
  'Post "http://127.0.0.1:9999/": dial tcp 127.0.0.1:9999: connect: connection refused',
  'Error: Unterminated template string: expected EOF',
  'Post "http://127.0.0.1:4566/": api error AccessDenied',
])('%j is the learner’s', (output) => expect(isDropped(output)).toBe(false));
