/** Passes a request or a socket on to another replica, over a connection that is already open. */
import { request as send, type ServerResponse } from 'node:http';
import type { Socket } from 'node:net';
import { type Duplex, pipeline } from 'node:stream';
import type { Peeked } from './assignment-of';

/** Rejects if the other side is lost before it answers. */
export function relayRequest(request: Peeked, response: ServerResponse, line: Socket): Promise<void> {
  const { method, url: path, headers, rawBody } = request;
  response.once('close', () => line.destroy());
  return new Promise((resolve, reject) => {
    const onward = send({
      method,
      path,
      headers: { ...headers, connection: 'close' },
      createConnection: () => line,
    });
    onward.on('error', reject).on('response', (answer) => {
      // A refusal that left the body unread ends the visitor's connection too.
      if (request.complete) delete answer.headers.connection;
      response.writeHead(answer.statusCode ?? 502, answer.headers);
      pipeline(answer, response, () => resolve());
    });
    if (rawBody) onward.end(rawBody);
    else request.pipe(onward);
  });
}

/** The other side makes or refuses the handshake. */
export function relaySocket(request: Peeked, connection: Duplex, head: Buffer, line: Socket): void {
  const fields = Object.entries(request.headers).map(([name, value]) => `${name}: ${String(value)}`);
  line.write([`${request.method} ${request.url} HTTP/1.1`, ...fields, '', ''].join('\r\n'), 'latin1');
  line.write(head);
  pipeline(connection, line, () => undefined);
  pipeline(line, connection, () => {
    line.destroy();
    connection.destroy();
  });
}
