import { Socket } from 'node:net';
import { PassThrough, type Readable } from 'node:stream';
import { setTimeout as delay } from 'node:timers/promises';
import type Docker from 'dockerode';
import { msg } from '../../../core/messages/message';
import { Failure } from '../../../core/problem';
import type { Channel, OpenOptions } from '../driver';
import { ignoring } from './engine-client';

const FRAME_HEADER_BYTES = 8;
const STDERR = 2;

/** dockerode's own demultiplexer ignores backpressure and never ends its outputs. */
function demultiplex(socket: Readable, stdout: PassThrough, stderr: PassThrough): void {
  let header: Buffer = Buffer.alloc(0);
  let remaining = 0;
  let output = stdout;
  const resumeIfDrained = (): void => {
    if (!stdout.writableNeedDrain && !stderr.writableNeedDrain) socket.resume();
  };
  stdout.on('drain', resumeIfDrained);
  stderr.on('drain', resumeIfDrained);
  socket.on('data', (chunk: Buffer) => {
    while (chunk.length) {
      const taken = chunk.subarray(0, remaining || FRAME_HEADER_BYTES - header.length);
      chunk = chunk.subarray(taken.length);
      if (remaining) {
        remaining -= taken.length;
        if (!output.write(taken)) socket.pause();
        continue;
      }
      header = Buffer.concat([header, taken]);
      if (header.length < FRAME_HEADER_BYTES) continue;
      output = header[0] === STDERR ? stderr : stdout;
      remaining = header.readUInt32BE(4);
      header = Buffer.alloc(0);
    }
  });
}

export async function openChannel(
  container: Docker.Container,
  command: string[],
  { tty = false, background = false }: OpenOptions = {},
): Promise<Channel> {
  const exec = await container.exec({
    Cmd: command,
    AttachStdin: true,
    AttachStdout: true,
    AttachStderr: true,
    Tty: tty,
    // The default, Ctrl-P Ctrl-Q, would hold back Ctrl-P.
    DetachKeys: 'ctrl-^,ctrl-^,ctrl-^,ctrl-@',
  });
  const socket = await exec.start({ hijack: true, stdin: true, Tty: tty });
  if (background && socket instanceof Socket) socket.unref();
  const [stdout, stderr] = [new PassThrough(), new PassThrough()];
  if (tty) socket.pipe(stdout, { end: false });
  else demultiplex(socket, stdout, stderr);
  const finish = (): void => {
    stdout.end();
    stderr.end();
    socket.destroy();
  };
  // A broken connection shows as a missing exit code, so the error itself adds nothing.
  socket.on('end', finish).on('close', finish).on('error', finish);
  return {
    stdin: socket,
    stdout,
    stderr,
    async resize({ cols, rows }) {
      // 201 is Podman's word for success, which dockerode does not know.
      await exec.resize({ w: cols, h: rows }).catch(ignoring(201));
    },
    async exitCode() {
      for (let tries = 0; tries < 200; tries += 1) {
        const { Running, ExitCode } = await exec.inspect();
        if (!Running && ExitCode !== null) return ExitCode;
        await delay(25);
      }
      throw new Failure(msg('failure.connection'));
    },
    close: () => void socket.destroy(),
  };
}
