import type { Socket } from 'node:net';
import { FrameReader, frame } from '../../core/terminal/frames';
import {
  readViewerMessage,
  type Data,
  type KeeperMessage,
  type View,
  type ViewerMessage,
} from '../../core/terminal/messages';
import {
  MAX_VIEWER_MESSAGE,
  PING_MS,
  SILENCE_MS,
  controlMessage,
  dataMessages,
} from '../../core/terminal/wire';

export interface ViewerEvents {
  onMessage(viewer: Viewer, message: ViewerMessage | Data): void;
  onClose(viewer: Viewer): void;
}

/** One browser tab, at the far end of a socket. */
export class Viewer {
  view?: View;
  /** Bytes of output that were sent and not yet acknowledged. */
  undrawn = 0;
  /** Whether it has missed output, and so needs a snapshot before any more. */
  behind = true;

  constructor(
    private readonly socket: Socket,
    { onMessage, onClose }: ViewerEvents,
  ) {
    const frames = new FrameReader(MAX_VIEWER_MESSAGE);
    const pings = setInterval(() => this.send({ type: 'ping' }), PING_MS);
    const silence = setTimeout(() => socket.destroy(), SILENCE_MS);
    socket.on('data', (chunk) => {
      silence.refresh();
      try {
        for (const message of frames.read(chunk)) onMessage(this, readViewerMessage(message));
      } catch {
        socket.destroy();
      }
    });
    socket.on('error', () => socket.destroy());
    socket.on('end', () => socket.destroy());
    socket.on('close', () => {
      clearInterval(pings);
      clearTimeout(silence);
      onClose(this);
    });
  }

  send(message: KeeperMessage): void {
    this.socket.write(frame(controlMessage(message)));
  }

  draw(bytes: Uint8Array): void {
    this.undrawn += bytes.length;
    for (const message of dataMessages(bytes)) this.socket.write(frame(message));
  }
}
