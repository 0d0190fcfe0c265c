/** What one sandbox's terminals may cost the server, whose one thread every learner shares. */

/** Any log that a learner would read passes at full speed. */
const BURST_BYTES = 128 * 2 ** 20;
const BYTES_PER_SECOND = 2 ** 20;
/** Several of the largest pastes, and then some 250 messages a second. */
const INPUT = { burstBytes: 16 * 2 ** 20, bytesPerSecond: 256 * 1024, messageCost: 1024 };
/** Each report redraws the pages and may start a round. A person makes about one a second. */
const BURST_REPORTS = 100;
const REPORTS_PER_SECOND = 2;
/** Output is a flood once each of several spans in a row has had this much. */
const FLOOD = { spanMs: 2500, bytes: 64 * 1024, spans: 4 };

class Bucket {
  private tokens: number;
  private at = performance.now();

  constructor(
    private readonly size: number,
    private readonly perSecond: number,
  ) {
    this.tokens = size;
  }

  get level(): number {
    const now = performance.now();
    this.tokens = Math.min(this.size, this.tokens + ((now - this.at) * this.perSecond) / 1000);
    this.at = now;
    return this.tokens;
  }

  get debtMs(): number {
    return Math.max(0, (-this.level * 1000) / this.perSecond);
  }

  take(amount: number): void {
    this.tokens = this.level - amount;
  }
}

/** One for all of a sandbox's tabs and pages, so that another socket buys nothing. */
export class Meter {
  /** The relays that have outlived their viewer. */
  lingering = 0;
  private readonly bytes = new Bucket(BURST_BYTES, BYTES_PER_SECOND);
  private readonly input = new Bucket(INPUT.burstBytes, INPUT.bytesPerSecond);
  private readonly reports = new Bucket(BURST_REPORTS, REPORTS_PER_SECOND);
  private span = { startedAt: performance.now(), bytes: 0 };
  private fullSpans = 0;

  count(bytes: number): void {
    this.bytes.take(bytes);
    this.turnSpan();
    this.span.bytes += bytes;
  }

  /** How long to read nothing more. */
  get restMs(): number {
    return this.bytes.debtMs;
  }

  /** Counts a page's message, and says how long to read no more of them. */
  restAfterInput(bytes: number): number {
    this.input.take(bytes + INPUT.messageCost);
    return this.input.debtMs;
  }

  admitsReport(): boolean {
    if (this.reports.level < 1) return false;
    this.reports.take(1);
    return true;
  }

  get flooding(): boolean {
    this.turnSpan();
    return this.fullSpans >= FLOOD.spans;
  }

  private turnSpan(): void {
    const lasted = performance.now() - this.span.startedAt;
    if (lasted < FLOOD.spanMs) return;
    this.fullSpans = this.span.bytes >= FLOOD.bytes && lasted < 3 * FLOOD.spanMs ? this.fullSpans + 1 : 0;
    this.span = { startedAt: performance.now(), bytes: 0 };
  }
}
