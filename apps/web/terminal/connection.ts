import type {
  KeeperMessage,
  RunResult,
  ShellState,
  Transcript,
  View,
  ViewerMessage,
} from '../../core/terminal/messages';
import {
  ACK_BYTES,
  DATA,
  PING_MS,
  commandProblem,
  controlBody,
  controlMessage,
  dataMessages,
} from '../../core/terminal/wire';

export type TerminalStatus = 'connecting' | 'online' | 'reconnecting';

export const OFFLINE: RunResult = { typed: false, code: 'offline', reason: 'the terminal is offline' };
export const UNANSWERED: RunResult = {
  typed: false,
  code: 'unanswered',
  reason: 'the terminal went offline before it answered',
};

const FIRST_RETRY_MS = 250;
const LAST_RETRY_MS = 5000;
const SILENCE_MS = 3 * PING_MS;

type Question = Extract<ViewerMessage, { id: number }>;
type Answer = Extract<KeeperMessage, { id: number }>;

export interface Display {
  view(): View;
  draw(bytes: Uint8Array, done: () => void): void;
  resize(cols: number, rows: number): void;
  onStatus(status: TerminalStatus): void;
  onState(state: ShellState): void;
}

/** The socket to the shell, opened again whenever it drops. Nothing is ever queued or sent twice. */
export class Connection {
  private socket?: WebSocket;
  private onlineSince?: number;
  private failures = 0;
  /** For the next try while there is no socket; for giving up on a silent one while there is. */
  private timer?: number;
  private lastId = 0;
  private readonly questions = new Map<number, (answer?: Answer) => void>();

  constructor(
    private readonly url: string,
    private readonly display: Display,
  ) {
    this.connect();
  }

  type(bytes: Uint8Array): void {
    if (this.onlineSince) for (const message of dataMessages(bytes)) this.socket?.send(message);
  }

  send(message: ViewerMessage): void {
    if (this.socket?.readyState === WebSocket.OPEN) this.socket.send(controlMessage(message));
  }

  async run(command: string): Promise<RunResult> {
    const problem = commandProblem(command);
    if (problem) return { typed: false, ...problem };
    if (!this.onlineSince) return OFFLINE;
    const answer = await this.ask({ type: 'run', id: ++this.lastId, command });
    return answer?.type === 'ran' ? answer.result : UNANSWERED;
  }

  async locate(files: string[], rowsUp: number): Promise<(string | null)[]> {
    const answer = await this.ask({ type: 'locate', id: ++this.lastId, files, rowsUp });
    return answer?.type === 'located' ? answer.paths : [];
  }

  async recall(): Promise<Transcript | undefined> {
    const answer = await this.ask({ type: 'recall', id: ++this.lastId });
    return answer?.type === 'recalled' ? answer.transcript : undefined;
  }

  retryNow(): void {
    if (!this.socket) this.connect();
  }

  close(): void {
    window.clearTimeout(this.timer);
    if (this.socket) {
      this.socket.onopen = this.socket.onmessage = this.socket.onclose = null;
      this.socket.close();
    }
    this.socket = this.onlineSince = undefined;
    for (const resolve of this.questions.values()) resolve();
    this.questions.clear();
  }

  private ask(question: Question): Promise<Answer | undefined> {
    if (this.socket?.readyState !== WebSocket.OPEN) return Promise.resolve(undefined);
    this.send(question);
    return new Promise((resolve) => this.questions.set(question.id, resolve));
  }

  private connect(): void {
    const socket = (this.socket = new WebSocket(this.url));
    let drawn = 0;
    const acknowledge = (bytes: number): void => {
      drawn += bytes;
      if (drawn < ACK_BYTES || socket !== this.socket) return;
      this.send({ type: 'ack', bytes: drawn });
      drawn = 0;
    };
    socket.binaryType = 'arraybuffer';
    socket.onopen = () => this.send(this.display.view());
    socket.onclose = () => this.reconnect();
    socket.onmessage = ({ data }: MessageEvent<ArrayBuffer>) => {
      const message = new Uint8Array(data);
      if (message[0] === DATA) this.display.draw(message.subarray(1), () => acknowledge(message.length - 1));
      // The server has checked it against the schema.
      else this.receive(controlBody(message) as KeeperMessage);
      this.after(SILENCE_MS, () => this.reconnect());
    };
    this.after(SILENCE_MS, () => this.reconnect());
  }

  private receive(message: KeeperMessage): void {
    if (message.type === 'ping') this.send({ type: 'pong' });
    if ('id' in message) {
      this.questions.get(message.id)?.(message);
      this.questions.delete(message.id);
    }
    if (message.type === 'state') this.display.onState(message);
    if (message.type === 'size') {
      this.display.resize(message.cols, message.rows);
      if (this.onlineSince) return;
      this.onlineSince = performance.now();
      this.display.onStatus('online');
    }
  }

  private reconnect(): void {
    // A connection that drops as soon as it is up still counts as a failure.
    if (this.onlineSince && performance.now() - this.onlineSince > LAST_RETRY_MS) this.failures = 0;
    this.close();
    this.display.onStatus('reconnecting');
    const wait = Math.min(FIRST_RETRY_MS * 2 ** this.failures++, LAST_RETRY_MS);
    // The jitter spreads a whole class's return after a server restart.
    this.after(wait * (0.5 + Math.random() / 2), () => this.connect());
  }

  private after(ms: number, action: () => void): void {
    window.clearTimeout(this.timer);
    this.timer = window.setTimeout(action, ms);
  }
}
