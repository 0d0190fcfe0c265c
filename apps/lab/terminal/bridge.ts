import type { WebSocket } from 'ws';
import { messageOf } from '../../core/problem';
import { FrameReader, frame } from '../../core/terminal/frames';
import { type CommandEnd, readKeeperMessage, readViewerMessage } from '../../core/terminal/messages';
import {
  MAX_KEEPER_MESSAGE,
  MAX_PASTE_BYTES,
  MAX_SCREEN_BYTES,
  MAX_VIEWER_MESSAGE,
  SILENCE_MS,
  type TabNumber,
  controlMessage,
} from '../../core/terminal/wire';
import { isTyping } from '../admission/typing';
import type { Channel, Sandbox } from '../sandboxes/driver';
import { Meter } from './meter';
import { attachToShell } from '../sandboxes/shell';

export const TERMINAL_MAX_PAYLOAD = MAX_VIEWER_MESSAGE;

// A sound keeper and a sound viewer stay well below these. The learner can replace either.
const MAX_UNSENT_INPUT = 2 * MAX_PASTE_BYTES;
const MAX_UNDRAWN_OUTPUT = 2 * MAX_SCREEN_BYTES;
/** What a queued message costs in memory beyond its bytes, roughly. */
const MESSAGE_OVERHEAD = 256;

/** What reading a message in JSON costs, as so many bytes of output. */
const CONTROL_COST = 4096;
/** Reports that come too fast are dropped, and one stands for them all this much later. */
const DROPPED_REPORTS_MS = 1000;

const VIEWER_FAULT = 1008;
const SANDBOX_FAULT = 1011;
const MAX_REASON_BYTES = 123;

/** A sound keeper soon leaves one at most. */
const MAX_LINGERING = 4;

export interface TerminalHooks {
  /** The learner typed, pasted or pressed a run button. */
  onInput(): void;
  /** Fires on one of a sandbox's sockets. The learner can forge it. */
  onCommandEnd(output: string, ran?: CommandEnd['ran']): void;
  /** A program that is still open has saved a file. Fires on one socket, too. */
  onSave(): void;
}

export interface TerminalOptions {
  tab?: TabNumber;
  /** The sandbox's. */
  meter?: Meter;
  /** Aborts when the server stops. */
  stopping?: AbortSignal;
}

/** Relays between one viewer and the sandbox's keeper, until either goes or breaks the rules. */
export function serveTerminal(
  socket: WebSocket,
  sandbox: Sandbox,
  hooks: TerminalHooks,
  { tab, stopping, meter = new Meter() }: TerminalOptions = {},
): void {
  const frames = new FrameReader(MAX_KEEPER_MESSAGE);
  const viewerSilence = setTimeout(() => end(VIEWER_FAULT, 'No heartbeat came.'), SILENCE_MS);
  const keeperSilence = setTimeout(() => end(SANDBOX_FAULT, 'The shell does not answer.'), SILENCE_MS);
  /** Input that came before the sandbox was reached. */
  const early: ((open: Channel) => void)[] = [];
  let dropped: NodeJS.Timeout | undefined;
  let channel: Channel | undefined;
  let ended = false;
  let wantsState = false;
  /** The keeper has told of its state, and so knows this viewer. */
  let canDetach = false;
  let detached = false;
  let unsentInput = 0;
  let unsentOutput = 0;
  let undrawnOutput = 0;

  function end(code: number, reason: string): void {
    if (ended) return;
    ended = true;
    clearTimeout(viewerSilence);
    clearTimeout(keeperSilence);
    channel?.close();
    if (detached) meter.lingering -= 1;
    stopping?.removeEventListener('abort', stop);
    const { read } = new TextEncoder().encodeInto(reason, new Uint8Array(MAX_REASON_BYTES));
    socket.close(code, reason.slice(0, read));
  }

  function stop(): void {
    end(1000, '');
  }

  /** The keeper hangs up once it has no more to report, so a command that outlasts its page is still heard of. */
  function viewerLeft(): void {
    if (ended || !canDetach || stopping?.aborted) return stop();
    detached = true;
    if (++meter.lingering > MAX_LINGERING) return stop();
    clearTimeout(viewerSilence);
    stopping?.addEventListener('abort', stop);
    channel?.stdin.write(frame(controlMessage({ type: 'detach' })));
  }

  function fromViewer(raw: Buffer, isBinary: boolean): void {
    if (!isBinary) throw new Error('messages must be binary');
    const message = readViewerMessage(raw);
    viewerSilence.refresh();
    if (message.type === 'view') wantsState = Boolean(message.state);
    if (message.type === 'ack') {
      undrawnOutput -= message.bytes;
      if (undrawnOutput < 0) throw new Error('it acknowledges more than was sent');
    }
    const cost = raw.length + MESSAGE_OVERHEAD;
    unsentInput += cost;
    if (unsentInput > MAX_UNSENT_INPUT) return end(SANDBOX_FAULT, 'The shell is not taking input.');
    const send = (open: Channel): void => void open.stdin.write(frame(raw), () => (unsentInput -= cost));
    if (channel) send(channel);
    else early.push(send);
    if (message.type === 'run' || (message.type === 'data' && isTyping(message.bytes))) hooks.onInput();
  }

  function fromKeeper(raw: Uint8Array): void {
    const message = readKeeperMessage(raw);
    keeperSilence.refresh();
    meter.count(message.type === 'data' ? MESSAGE_OVERHEAD : CONTROL_COST);
    if ((message.type === 'command-end' || message.type === 'saved') && !meter.admitsReport()) {
      dropped ??= setTimeout(() => {
        dropped = undefined;
        hooks.onSave();
      }, DROPPED_REPORTS_MS).unref();
      return;
    }
    if (message.type === 'command-end') return hooks.onCommandEnd(message.output, message.ran);
    if (message.type === 'saved') return hooks.onSave();
    if (detached) {
      if (message.type === 'ping' && !channel?.stdin.writableNeedDrain)
        channel?.stdin.write(frame(controlMessage({ type: 'pong' })));
      return;
    }
    if (message.type === 'state') {
      canDetach = true;
      if (!wantsState) return;
    }
    if (message.type === 'data') undrawnOutput += message.bytes.length;
    const cost = raw.length + MESSAGE_OVERHEAD;
    unsentOutput += cost;
    if (Math.max(undrawnOutput, unsentOutput) > MAX_UNDRAWN_OUTPUT) {
      return end(SANDBOX_FAULT, 'The shell sent more output than was drawn.');
    }
    socket.send(raw, () => (unsentOutput -= cost));
  }

  function relay(opened: Channel): void {
    const lost = (): void => end(SANDBOX_FAULT, 'The connection to the shell ended.');
    for (const stream of [opened.stdin, opened.stdout, opened.stderr]) stream.on('error', lost);
    opened.stdout.on('end', lost).on('close', lost);
    opened.stdout.on('data', (chunk: Buffer) => {
      try {
        for (const message of frames.read(chunk)) if (!ended) fromKeeper(message);
      } catch (error) {
        end(SANDBOX_FAULT, `Bad message from the sandbox: ${messageOf(error)}`);
      }
    });
    for (const output of [opened.stdout, opened.stderr]) {
      output.on('data', (chunk: Buffer) => {
        meter.count(chunk.length);
        const { restMs } = meter;
        if (restMs === 0) return;
        output.pause();
        setTimeout(() => output.resume(), restMs).unref();
      });
    }
    if (ended) return opened.close();
    channel = opened;
    for (const send of early.splice(0)) send(opened);
  }

  socket.on('error', (error) => end(VIEWER_FAULT, error.message));
  socket.on('close', viewerLeft);
  socket.on('message', (raw: Buffer, isBinary) => {
    const restMs = meter.restAfterInput(raw.length);
    if (restMs > 0 && !socket.isPaused) {
      socket.pause();
      setTimeout(() => socket.resume(), restMs).unref();
    }
    try {
      if (!ended) fromViewer(raw, isBinary);
    } catch (error) {
      end(VIEWER_FAULT, `Bad message: ${messageOf(error)}`);
    }
  });
  attachToShell(sandbox, tab).then(relay, () => end(SANDBOX_FAULT, 'The sandbox cannot be reached.'));
}
