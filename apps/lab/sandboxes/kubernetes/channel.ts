/** An exec, over the API's WebSocket. The client's own ignores backpressure and sends no pings. */
import type { Socket } from 'node:net';
import { PassThrough, Writable } from 'node:stream';
import type { V1Status } from '@kubernetes/client-node';
import { attempt } from 'es-toolkit';
import WebSocket from 'ws';
import { msg } from '../../../core/messages/message';
import { Failure } from '../../../core/problem';
import type { Channel, OpenOptions, Role } from '../driver';
import { type Cluster, refusalIn } from './cluster';

/** The first that can end standard input and leave the outputs open. Kubernetes has it from 1.30. */
const PROTOCOL = 'v5.channel.k8s.io';
/** A message's first byte. */
const STREAM = { stdin: 0, stdout: 1, stderr: 2, status: 3, resize: 4, close: 255 };
const END_OF_INPUT = Buffer.of(STREAM.close, STREAM.stdin);
const PIECE_BYTES = 64 * 1024;
const OPEN_TIMEOUT_MS = 30_000;
/** Proxies and load balancers drop a connection that is silent for a minute. */
const PING_EVERY_MS = 20_000;
const FAREWELL_MS = 1000;

function inputOf(socket: WebSocket): Writable {
  // A broken connection shows as a missing exit code, so the error itself adds nothing.
  const send = (message: Buffer): Promise<unknown> => new Promise((sent) => socket.send(message, sent));
  const sendAll = async (chunk: Buffer): Promise<void> => {
    for (let at = 0; at < chunk.length && socket.readyState === socket.OPEN; at += PIECE_BYTES)
      await send(Buffer.concat([Buffer.of(STREAM.stdin), chunk.subarray(at, at + PIECE_BYTES)]));
  };
  return new Writable({
    write: (chunk: Buffer, _, done) => void sendAll(chunk).then(() => done()),
    final: (done) => void send(END_OF_INPUT).then(() => done()),
  }).on('error', () => undefined);
}

function exitCodeIn(report: string): number {
  const [, status] = attempt(() => JSON.parse(report) as V1Status);
  if (!status) throw new Failure(msg('failure.connection'));
  if (status.status === 'Success') return 0;
  const code = status.details?.causes?.find(({ reason }) => reason === 'ExitCode')?.message;
  if (code === undefined) throw new Error(`The sandbox could not run the command: ${status.message}`);
  return Number(code);
}

/** Before the socket opens, since output can come in the same packet as the handshake. */
function channelOver(socket: WebSocket): Channel {
  const [stdin, stdout, stderr] = [inputOf(socket), new PassThrough(), new PassThrough()];
  let report = '';
  const pings = setInterval(() => {
    // A ping that met a finished exec would reset the connection, and lose the output that waits here.
    if (socket.readyState === socket.OPEN && !socket.isPaused) socket.ping();
  }, PING_EVERY_MS).unref();
  const finish = (): void => {
    clearInterval(pings);
    stdin.destroy();
    stdout.end();
    stderr.end();
  };
  const resumeIfDrained = (): void => {
    if (!stdout.writableNeedDrain && !stderr.writableNeedDrain) socket.resume();
  };
  stdout.on('drain', resumeIfDrained);
  stderr.on('drain', resumeIfDrained);
  socket.on('close', finish).on('message', (message: Buffer) => {
    const [stream, data] = [message[0], message.subarray(1)];
    if (stream === STREAM.status) report += data.toString();
    const output = stream === STREAM.stdout ? stdout : stream === STREAM.stderr ? stderr : undefined;
    if (output?.writable && data.length > 0 && !output.write(data)) socket.pause();
  });
  return {
    stdin,
    stdout,
    stderr,
    async resize({ cols, rows }) {
      const size = Buffer.from(JSON.stringify({ Width: cols, Height: rows }));
      await new Promise((sent) => socket.send(Buffer.concat([Buffer.of(STREAM.resize), size]), sent));
    },
    exitCode: async () => exitCodeIn(report),
    close() {
      finish();
      socket.send(END_OF_INPUT, () => socket.terminate());
      // Nothing gets through to a process that does not read.
      setTimeout(() => socket.terminate(), FAREWELL_MS).unref();
    },
  };
}

export async function openChannel(
  cluster: Cluster,
  { pod, container }: { pod: string; container: Role },
  command: string[],
  { tty = false, background = false }: OpenOptions = {},
): Promise<Channel> {
  const streams = { stdin: 'true', stdout: 'true', stderr: String(!tty), tty: String(tty) };
  const query = new URLSearchParams({ container, ...streams });
  for (const word of command) query.append('command', word);
  const { url, options } = await cluster.address(`${cluster.podsPath}/${pod}/exec`, query);
  const socket = new WebSocket(url, PROTOCOL, {
    ...(options as WebSocket.ClientOptions),
    handshakeTimeout: OPEN_TIMEOUT_MS,
    perMessageDeflate: false,
  });
  const channel = channelOver(socket);
  await new Promise((resolve, reject) => {
    socket.on('open', resolve).on('error', reject);
    socket.on('upgrade', (response) => background && (response.socket as Socket).unref());
    socket.on('unexpected-response', (_, response) => {
      void refusalIn(response).then((refusal) => {
        reject(refusal);
        socket.terminate();
      });
    });
  });
  return channel;
}
