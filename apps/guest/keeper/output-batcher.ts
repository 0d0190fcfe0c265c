const BATCH_BYTES = 60 * 1024;
const BATCH_MS = 4;

/** A terminal gives at most 4 KB a read. This joins a flood into few messages, and never holds an echo. */
export class OutputBatcher {
  private chunks: Buffer[] = [];
  private size = 0;
  private timer?: NodeJS.Timeout;
  private echoDue = false;

  constructor(private readonly deliver: (bytes: Buffer) => void) {}

  add(chunk: Buffer): void {
    this.chunks.push(chunk);
    this.size += chunk.length;
    if (this.timer && !this.echoDue && this.size < BATCH_BYTES) return;
    this.echoDue = false;
    this.flush();
  }

  expectEcho(): void {
    this.echoDue = true;
  }

  flush(): void {
    clearTimeout(this.timer);
    this.timer = this.size > 0 ? setTimeout(() => this.flush(), BATCH_MS) : undefined;
    if (this.size === 0) return;
    const bytes = Buffer.concat(this.chunks);
    this.chunks = [];
    this.size = 0;
    this.deliver(bytes);
  }
}
