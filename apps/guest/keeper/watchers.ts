import type { Socket } from 'node:net';
import { frame } from '../../core/terminal/frames';
import { COPY_EVERY_MS, type ScreenCopy } from '../../core/terminal/screen-copies';
import { PING_MS } from '../../core/terminal/wire';

/**
 * Those who only look. They get copies of the screens and never the output itself, so they have no say in its
 * pace or in the terminal's size, and a slow one just misses copies.
 */
export class Watchers {
  private revision = 0;

  constructor(private readonly screens: () => ScreenCopy[]) {}

  changed(): void {
    this.revision += 1;
  }

  attach(socket: Socket): void {
    let sent = { revision: -1, at: 0 };
    const send = (): void => {
      // An unchanged copy now and then keeps the relay from giving up.
      const due = sent.revision !== this.revision || performance.now() - sent.at >= PING_MS;
      if (!due || socket.writableLength > 0) return;
      sent = { revision: this.revision, at: performance.now() };
      socket.write(frame(Buffer.from(JSON.stringify(this.screens()))));
    };
    const timer = setInterval(send, COPY_EVERY_MS);
    socket.on('close', () => clearInterval(timer));
    socket.on('error', () => socket.destroy()).on('end', () => socket.destroy());
    socket.resume();
    send();
  }
}
