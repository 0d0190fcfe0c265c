import { expect, test } from 'vitest';
import { hasOwnOrigin } from './origin';

test.each([
  ['http://localhost:8080', 'localhost:8080', true],
  ['http://192.168.1.20:3000', '192.168.1.20:3000', true],
  ['http://[::1]:3000', '[::1]:3000', true],
  ['http://classroom.local:3000', 'classroom.local:3000', true],
  ['https://garden.example.org', '127.0.0.1:3000', true],
  ['http://garden.example.org', 'garden.example.org', false],
  ['http://rebound.example.com:3000', 'rebound.example.com:3000', false],
  ['http://localhost:9999', 'localhost:3000', false],
  ['null', 'localhost:3000', false],
])('a page at %s, asking %s: %s', (origin, host, allowed) => {
  expect(hasOwnOrigin({ headers: { origin, host } }, new URL('https://garden.example.org'))).toBe(allowed);
});
