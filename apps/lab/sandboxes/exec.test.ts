import { expect, test } from 'vitest';
import { msg } from '../../core/messages/message';
import type { Sandbox } from './driver';
import { outputOf } from './exec';

const failureOf = (stderr: string) => {
  const sandbox = { exec: async () => ({ exitCode: 1, stdout: Buffer.alloc(0), stderr }) };
  return outputOf(sandbox as unknown as Sandbox, 'checker', ['guest', 'judge']).catch((error) => error);
};

test('a message that the guest ends with stays a message, without control characters', async () => {
  const text = msg('failure.checkCutOff', { script: '\x1b[31ma\0.sh' });
  expect(await failureOf(`a warning\n${JSON.stringify({ text })}\n`)).toMatchObject({
    text: msg('failure.checkCutOff', { script: 'a.sh' }),
    message: 'The check a.sh was cut off.',
  });
});

test.each(['no such file', '{"text":{"key":"made.up"}}', '{"text":', '{}'])(
  '%s stays text',
  async (stderr) => {
    expect((await failureOf(stderr)).text).toBe(stderr);
  },
);
