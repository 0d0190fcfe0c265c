import { randomUUID } from 'node:crypto';
import { PassThrough } from 'node:stream';
import { expect, test, vi } from 'vitest';
import { callCloud } from './cloud-line';

const BY_EXEC = { exitCode: 0, stdout: Buffer.from('by exec'), stderr: '' };

/** Each request gets the next reply, as a list of chunks. `null` ends the line. */
function cloud(...replies) {
  const requests = [];
  const lines = [];
  const open = async () => {
    const [stdin, stdout, stderr] = [new PassThrough(), new PassThrough(), new PassThrough()];
    stdin.on('data', (request) => {
      requests.push(String(request));
      for (const chunk of replies.shift()) stdout.push(chunk);
    });
    lines.push({ stdin, stdout, stderr, close: vi.fn() });
    return lines.at(-1);
  };
  return { sandbox: { id: randomUUID(), open, exec: vi.fn(async () => BY_EXEC) }, requests, lines };
}

test('calls share a line, however its replies are cut up, and a refusal leaves it open', async () => {
  const { sandbox, requests, lines } = cloud([...'0 4\na\nbc'], ['3 3\nbad'], ['0 0\n']);
  expect(String((await callCloud(sandbox, 'read', { stdin: 'é' })).stdout)).toBe('a\nbc');
  expect(await callCloud(sandbox, 'load')).toMatchObject({ exitCode: 3, stderr: 'bad' });
  expect((await callCloud(sandbox, 'warm')).stdout).toHaveLength(0);
  expect(requests).toEqual(['read 2\né', 'load 0\n', 'warm 0\n']);
  expect(lines).toHaveLength(1);
  expect(sandbox.exec).not.toHaveBeenCalled();
});

test('calls at the same time get their own replies, and one line is kept', async () => {
  const { sandbox, lines } = cloud(['0 1\na'], ['0 1\nb']);
  const results = await Promise.all([callCloud(sandbox, 'status'), callCloud(sandbox, 'save')]);
  expect(results.map(({ stdout }) => String(stdout))).toEqual(['a', 'b']);
  expect(lines.map(({ close }) => close.mock.calls.length).sort()).toEqual([0, 1]);
});

test.each([
  ['ends at once', [null]],
  ['ends within a reply', ['0 9\nabc', null]],
  ['says something else', ['OCI runtime exec failed']],
  ['says too much', ['0 1\nab']],
])('a line that %s gives way to an exec, and is not used again', async (_, reply) => {
  const { sandbox, lines } = cloud(reply, ['0 2\nok']);
  expect(await callCloud(sandbox, 'status')).toBe(BY_EXEC);
  expect(String((await callCloud(sandbox, 'status')).stdout)).toBe('ok');
  expect(lines).toHaveLength(2);
});

test.each([
  [['0 11\n'], { maxOutputBytes: 10 }, 'printed more than 10 bytes'],
  [[], { timeoutMs: 1 }, 'did not finish within'],
])('a reply is bounded in size and time', async (reply, limits, reason) => {
  const { sandbox, lines } = cloud(reply);
  await expect(callCloud(sandbox, 'save', limits)).rejects.toThrow(reason);
  expect(lines[0].close).toHaveBeenCalled();
  expect(sandbox.exec).not.toHaveBeenCalled();
});
