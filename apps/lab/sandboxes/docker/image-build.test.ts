import { PassThrough } from 'node:stream';
import { expect, test } from 'vitest';
import { followEvents } from './image-build';

test('an abort after a failed job raises nothing, though the engine has not yet hung up', async () => {
  const response = new PassThrough();
  const job = new AbortController();
  response.write('{"error":"no space left"}\n');
  await expect(followEvents(response, job.signal)).rejects.toThrow('no space left');
  job.abort();
  expect(response.errored).toBeNull();
});

test('an abort during a job drops the connection', async () => {
  const response = new PassThrough();
  const job = new AbortController();
  response.write('{"stream":"Step 1/2"}\n');
  await expect(followEvents(response, job.signal, () => job.abort())).rejects.toThrow(/aborted/);
  expect(response.destroyed).toBe(true);
});
