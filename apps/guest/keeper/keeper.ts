import type { Socket } from 'node:net';
import type { ShellSettings } from '../../core/terminal/keeper-files';
import type { Data, ViewerMessage } from '../../core/terminal/messages';
import { PromptTracker } from '../../core/terminal/prompt-tracker';
import { Audience } from './audience';
import { foregroundJob } from './foreground';
import { OutputBatcher } from './output-batcher';
import { runCommand, type CommandLine } from './run-command';
import { Screen } from './screen';
import { Shell } from './shell';
import { Viewer } from './viewer';

/** How long the terminal must be quiet before we ask the kernel what marks have not told us. */
const QUIET_MS = 200;
const BUSY_POLL_MS = 500;

/** Joins the shell, its screen and its viewers. */
export class Keeper implements CommandLine {
  readonly prompts: PromptTracker = new PromptTracker({
    onStart: (at) => this.screen.startOutput(at === 'enter'),
    onEnd: (at) => this.audience.announceCommandEnd(this.screen.takeOutput(at === 'prompt')),
  });
  private readonly screen = new Screen({
    onMark: (data) => this.prompts.mark(data),
    onReply: (text) => this.shell.write(Buffer.from(text)),
  });
  private readonly audience = new Audience(this.screen, (paused) => this.shell.pause(paused));
  private readonly output = new OutputBatcher((bytes) => {
    this.audience.draw(bytes);
    this.screen.write(bytes);
    this.quiet.refresh();
  });
  private readonly quiet = setTimeout(() => this.observe(), QUIET_MS);
  private busyPoll?: NodeJS.Timeout;
  private readonly shell: Shell;
  private runs = Promise.resolve();

  constructor(settings: ShellSettings) {
    this.shell = new Shell(settings, {
      onOutput: (chunk) => this.output.add(chunk),
      onExit: (note) => this.shellEnded(note),
    });
    this.shell.start();
  }

  attach(socket: Socket): void {
    new Viewer(socket, {
      onMessage: (viewer, message) => this.receive(viewer, message),
      onClose: (viewer) => {
        this.audience.leave(viewer);
        this.followLeader();
      },
    });
  }

  type(keys: Buffer): void {
    this.output.expectEcho();
    this.shell.type(keys);
    this.prompts.input(keys.toString('latin1'));
    this.quiet.refresh();
  }

  acceptsPaste(): boolean {
    return this.screen.terminal.modes.bracketedPasteMode;
  }

  foreground(): ReturnType<CommandLine['foreground']> {
    const { programs, waitingShell } = this.shell.pid ? foregroundJob(this.shell.pid) : { programs: [] };
    if (!waitingShell) return { kind: 'program', programs };
    // Bash asks for bracketed paste exactly while it shows a prompt.
    const editing = this.acceptsPaste() || !waitingShell.endsWith('bash');
    return { kind: editing ? 'line-editor' : 'waiting-shell', programs };
  }

  private receive(viewer: Viewer, message: ViewerMessage | Data): void {
    switch (message.type) {
      case 'data':
        if (viewer !== this.audience.leader) this.lead(viewer);
        return this.type(Buffer.from(message.bytes));
      case 'ack':
        return this.audience.acknowledge(viewer, message.bytes);
      case 'view':
        viewer.view = message;
        this.lead(viewer);
        return this.audience.catchUp(viewer);
      case 'focus':
        if (!this.screen.terminal.modes.sendFocusMode) return;
        return this.shell.write(Buffer.from(message.focused ? '\x1b[I' : '\x1b[O'));
      case 'run':
        this.lead(viewer);
        this.runs = this.runs.then(async () => {
          viewer.send({ type: 'ran', id: message.id, result: await runCommand(this, message.command) });
        });
    }
  }

  private lead(viewer: Viewer): void {
    this.audience.lead(viewer);
    this.followLeader();
  }

  private followLeader(): void {
    const { view } = this.audience.leader ?? {};
    if (!view) return;
    const { terminal } = this.screen;
    this.screen.colours = view.colours;
    if (view.cols === terminal.cols && view.rows === terminal.rows) return;
    this.output.flush();
    terminal.resize(view.cols, view.rows);
    this.audience.announceSize();
    this.shell.resize(view.cols, view.rows);
  }

  private observe(): void {
    clearTimeout(this.busyPoll);
    if (!this.shell.pid) return;
    const { kind, programs } = this.foreground();
    // A shell that is merely awake tells us nothing; nor does anything while output waits unread.
    if (!this.shell.paused && (kind !== 'program' || programs.length > 0)) this.prompts.observe(kind);
    if (!this.prompts.atPrompt) this.busyPoll = setTimeout(() => this.quiet.refresh(), BUSY_POLL_MS);
  }

  private shellEnded(note: string): void {
    this.output.flush();
    this.prompts.shellEnded();
    this.output.add(Buffer.from(`${this.screen.tidyUp()}\r\n\x1b[2m${note}\x1b[m\r\n`));
  }
}
