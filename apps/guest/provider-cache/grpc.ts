/** gRPC calls with one request, whose messages are passed on without being decoded. */
import {
  type ClientHttp2Session,
  constants,
  type IncomingHttpHeaders,
  type OutgoingHttpHeaders,
  type ServerHttp2Stream,
} from 'node:http2';

export interface Reply {
  /** With its frame. */
  body: Buffer;
  trailers: OutgoingHttpHeaders;
}

export const GET_SCHEMA = '/tfplugin5.Provider/GetSchema';
/** Terraform 1.12 and later ask this with every schema. */
export const GET_IDENTITIES = '/tfplugin5.Provider/GetResourceIdentitySchemas';
export const FRAME_BYTES = 5;
/** Node's default, 10 MB, is less than one call may carry. */
export const SESSION_OPTIONS = { maxSessionMemory: 512 };
export const UNAVAILABLE: Reply = { body: Buffer.alloc(0), trailers: { 'grpc-status': '14' } };
export const UNIMPLEMENTED: Reply = { body: Buffer.alloc(0), trailers: { 'grpc-status': '12' } };

export function framed(message: Buffer = Buffer.alloc(0)): Buffer {
  const frame = Buffer.alloc(FRAME_BYTES);
  frame.writeUInt32BE(message.length, 1);
  return Buffer.concat([frame, message]);
}

export function success(message?: Buffer): Reply {
  return { body: framed(message), trailers: { 'grpc-status': '0' } };
}

export interface CallOptions {
  signal?: AbortSignal;
  /** Takes the reply's body as it comes, in place of the result. */
  onData?: (chunk: Buffer) => void;
}

/** Rejects if the call ends without a status. */
export function call(
  session: ClientHttp2Session,
  path: string,
  body: Buffer,
  { signal, onData }: CallOptions = {},
): Promise<Reply> {
  return new Promise((resolve, reject) => {
    const stream = session.request(
      { ':method': 'POST', ':path': path, 'content-type': 'application/grpc', te: 'trailers' },
      { signal },
    );
    const chunks: Buffer[] = [];
    const trailers: OutgoingHttpHeaders = {};
    // A failure has its status in the first headers.
    const keepStatus = (headers: IncomingHttpHeaders): void => {
      for (const [name, value] of Object.entries(headers))
        if (name.startsWith('grpc-')) trailers[name] = value;
    };
    stream
      .on('response', keepStatus)
      .on('trailers', keepStatus)
      .on('data', onData ?? ((chunk: Buffer) => chunks.push(chunk)))
      .on('error', reject)
      .on('close', () => {
        if ('grpc-status' in trailers) resolve({ body: Buffer.concat(chunks), trailers });
        else reject(new Error(`${path} got no answer.`));
      })
      .end(body);
  });
}

/** Whether the caller still listens. */
function begin(stream: ServerHttp2Stream): boolean {
  if (stream.destroyed || stream.closed) return false;
  if (!stream.headersSent)
    stream.respond(
      { ':status': constants.HTTP_STATUS_OK, 'content-type': 'application/grpc' },
      { waitForTrailers: true },
    );
  return true;
}

/** Sends a part of a reply, which `answer` ends. */
export function answerInPart(stream: ServerHttp2Stream, chunk: Buffer): void {
  if (begin(stream)) stream.write(chunk);
}

export function answer(stream: ServerHttp2Stream, { body, trailers }: Reply): void {
  if (begin(stream)) stream.once('wantTrailers', () => stream.sendTrailers(trailers)).end(body);
}
