import fc from 'fast-check';
import { expect, test } from 'vitest';
import { FrameReader, frame } from './frames';

const MAX = 300;
const runs = { seed: 133, numRuns: 300 };

function cut(bytes: Uint8Array, places: number[]) {
  const ends = [...places.map((place) => place % (bytes.length + 1)).sort((a, b) => a - b), bytes.length];
  return ends.map((end, index) => bytes.subarray(ends[index - 1] ?? 0, end));
}

test('messages come out as they went in, wherever the stream is cut', () => {
  const messages = fc.array(fc.uint8Array({ minLength: 1, maxLength: MAX, size: 'max' }));
  fc.assert(
    fc.property(messages, fc.array(fc.nat(), { maxLength: 200, size: 'max' }), (sent, places) => {
      const reader = new FrameReader(MAX);
      const chunks = cut(Buffer.concat(sent.map(frame)), places);
      expect(chunks.flatMap((chunk) => [...reader.read(chunk)])).toEqual(sent);
    }),
    runs,
  );
});

test('a length out of bounds is refused from its header alone', () => {
  fc.assert(
    fc.property(fc.oneof(fc.constant(0), fc.integer({ min: MAX + 1, max: 2 ** 32 - 1 })), (length) => {
      const header = Buffer.alloc(4);
      header.writeUInt32BE(length);
      expect(() => [...new FrameReader(MAX).read(header)]).toThrow(`1 to ${MAX} bytes long, not ${length}`);
    }),
    runs,
  );
});
