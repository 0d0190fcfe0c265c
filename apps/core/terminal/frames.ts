/** Between server and keeper, messages share a byte stream: each follows its length, in four bytes. */
const HEADER = 4;

export function frame(message: Uint8Array): Uint8Array {
  const framed = new Uint8Array(HEADER + message.length);
  new DataView(framed.buffer).setUint32(0, message.length);
  framed.set(message, HEADER);
  return framed;
}

export class FrameReader {
  private readonly header = new Uint8Array(HEADER);
  /** The header, or the message that it announced. */
  private part = this.header;
  private filled = 0;

  constructor(private readonly maxLength: number) {}

  /** Yields the messages that this chunk completes. Throws on a length out of bounds. */
  *read(chunk: Uint8Array): Generator<Uint8Array> {
    for (let offset = 0; offset < chunk.length;) {
      const piece = chunk.subarray(offset, offset + this.part.length - this.filled);
      this.part.set(piece, this.filled);
      this.filled += piece.length;
      offset += piece.length;
      if (this.filled < this.part.length) return;

      const whole = this.part;
      this.filled = 0;
      this.part = whole === this.header ? new Uint8Array(this.announcedLength()) : this.header;
      if (whole !== this.header) yield whole;
    }
  }

  private announcedLength(): number {
    const length = new DataView(this.header.buffer).getUint32(0);
    if (length < 1 || length > this.maxLength) {
      throw new Error(`a message must be 1 to ${this.maxLength} bytes long, not ${length}`);
    }
    return length;
  }
}
