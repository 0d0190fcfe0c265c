import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readViewerMessage, type Data } from './messages';
import {
  MAX_COMMAND_LENGTH,
  MAX_DATA_BYTES,
  MAX_VIEWER_MESSAGE,
  commandProblem,
  controlMessage,
  dataMessages,
} from './wire';

test('data of any length is split into messages that fit, and joins up again', () => {
  const nearBoundary = fc.tuple(fc.integer({ min: 1, max: 3 }), fc.integer({ min: -2, max: 2 }));
  const length = fc.oneof(
    fc.nat(200_000),
    nearBoundary.map(([count, off]) => count * MAX_DATA_BYTES + off),
  );
  fc.assert(
    fc.property(length, fc.uint8Array({ minLength: 1 }), (size, pattern) => {
      const bytes = Buffer.alloc(size, pattern);
      const messages = dataMessages(bytes);
      expect(messages.filter((message) => message.length > MAX_VIEWER_MESSAGE)).toEqual([]);
      const received = messages.map((message) => (readViewerMessage(message) as Data).bytes);
      expect(Buffer.concat(received).equals(bytes)).toBe(true);
    }),
    { seed: 133 },
  );
});

test('the longest command fits in one message', () => {
  const command = '語'.repeat(MAX_COMMAND_LENGTH);
  expect(commandProblem(command)).toBeUndefined();
  expect(controlMessage({ type: 'run', id: 1, command }).length).toBeLessThan(MAX_VIEWER_MESSAGE);
});

test.each([
  [' \n', 'empty'],
  ['x'.repeat(MAX_COMMAND_LENGTH + 1), 'characters long'],
  ['echo \x1b[201~', 'control character'],
  ['echo \x03', 'control character'],
])('a command that cannot be typed says why (%#)', (command, why) => {
  expect(commandProblem(command)?.reason).toContain(why);
});
