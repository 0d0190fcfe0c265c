import { throttle } from 'es-toolkit';
import type { WebSocket } from 'ws';
import type { Live } from '../attempts/attempts';
import { offerHints } from '../running/hints';
import { serveTerminal, type TerminalHooks, type TerminalOptions } from '../terminal/bridge';
import { followChanges, PACE_MS } from './view-socket';

const SANDBOX_GONE = 4410;
/** Of the commands that end within one wait, as pasted ones do, the last few are read for hints. */
const OUTPUTS_KEPT = 4;

export function serveShell(socket: WebSocket, live: Live, options: TerminalOptions): void {
  const { attempt, rounds } = live;
  const { site } = attempt;
  followChanges(socket, attempt, () => {
    if (!site || attempt.site !== site) socket.close(SANDBOX_GONE, 'The sandbox is not running.');
  });
  if (!site) return;
  const workChanged = (): void => {
    if (attempt.site !== site) return;
    attempt.workChanged();
    void rounds.trigger();
  };
  let outputs: string[] = [];
  const readOutputs = throttle(() => {
    for (const output of outputs.splice(0)) {
      if (attempt.site !== site) return;
      offerHints(attempt, output);
      attempt.enrolment?.read(output);
    }
  }, PACE_MS);
  const hooks: TerminalHooks = {
    onInput: () => attempt.touch(),
    onSave: workChanged,
    onCommandEnd(output, ran) {
      if (attempt.site !== site) return;
      if (ran) attempt.emit('happened', { kind: 'command', ...ran });
      outputs = [...outputs, output].slice(-OUTPUTS_KEPT);
      readOutputs();
      workChanged();
    },
  };
  serveTerminal(socket, site.sandbox, hooks, options);
  // A command may have ended while nobody was attached.
  void rounds.trigger();
}
