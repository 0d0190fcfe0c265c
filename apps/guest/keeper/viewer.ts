import type { Socket } from 'node:net';
import { FrameReader, frame } from '../../core/terminal/frames';
import {
  readViewerMessage,
  type Data,
  type KeeperMessage,
  type ShellState,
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
  onMessage(message: ViewerMessage | Data): void;
  onClose(): void;
}

/** One terminal on a page, at the far end of a socket. */
export class Viewer {
  view?: View;
  /** Bytes of output that were sent and not yet acknowledged. */
  undrawn = 0;
  /** Whether it has missed output, and so needs a snapshot before any more. */
  behind = true;
  private knownState?: string;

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
        for (const message of frames.read(chunk)) onMessage(readViewerMessage(message));
      } catch {
        socket.destroy();
      }
    });
    socket.on('error', () => socket.destroy());
    socket.on('end', () => socket.destroy());
    socket.on('close', () => {
      clearInterval(pings);
      clearTimeout(silence);
      onClose();
    });
  }

  send(message: KeeperMessage): void {
    this.socket.write(frame(controlMessage(message)));
  }

  /** Sends the state if it is news. */
  inform(state: ShellState): void {
    const text = JSON.stringify(state);
    if (!this.view || text === this.knownState) return;
    this.knownState = text;
    this.send(state);
  }

  /** Hangs up once all that was sent has gone out. */
  end(): void {
    this.socket.destroySoon();
  }

  draw(bytes: Uint8Array): void {
    this.undrawn += bytes.length;
    for (const message of dataMessages(bytes)) this.socket.write(frame(message));
  }
}
