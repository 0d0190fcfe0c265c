import { HOME } from '../../core/sandbox-paths';
import type { ShellSettings } from '../../core/terminal/keeper-files';
import type { Data, Report, ShellState, ViewerMessage } from '../../core/terminal/messages';
import { PromptTracker } from '../../core/terminal/prompt-tracker';
import type { ScreenCopy } from '../../core/terminal/screen-copies';
import { isTerraform } from '../proc';
import { Audience } from './audience';
import { Commands } from './commands';
import { foregroundJob } from './foreground';
import { OutputBatcher } from './output-batcher';
import { runCommand, type CommandLine } from './run-command';
import { Saves } from './saves';
import { Screen } from './screen';
import { Shell } from './shell';
import type { Viewer } from './viewer';

/** How long the terminal must be quiet before we ask the kernel what marks have not told us. */
const QUIET_MS = 200;
const BUSY_POLL_MS = 500;
/** A restored ~/.bashrc may never reach a prompt, and the learner needs the terminal to mend it. */
const FIRST_PROMPT_MS = 5000;

export interface TabEvents {
  onReport(report: Report): void;
  /** Its `state` or `busy` may have changed. */
  onChange(): void;
}

/** Joins one shell, its screen and its viewers. */
export class Tab implements CommandLine {
  readonly prompts: PromptTracker = new PromptTracker({
    onStart: (at) => this.commands.start(at === 'enter'),
    onEnd: (at) => {
      this.saves.stop();
      this.events.onReport(this.commands.end(at === 'prompt'));
    },
  });
  private readonly screen = new Screen({
    onMark: (data) => {
      this.commands.mark(data);
      this.prompts.mark(data);
      if (this.prompts.atPrompt) this.onPrompt?.();
    },
    onReply: (text) => this.shell.write(Buffer.from(text)),
  });
  private readonly commands: Commands = new Commands(this.screen, () => this.shell.folder);
  private readonly saves = new Saves(HOME, () => this.saved());
  private readonly audience = new Audience(this.screen, (paused) => this.shell.pause(paused));
  private readonly output = new OutputBatcher((bytes) => {
    this.audience.draw(bytes);
    this.screen.write(bytes);
    if (this.screen.terminal.buffer.active.type === 'alternate') this.watchSaves();
    this.quiet.refresh();
    this.events.onChange();
  });
  private readonly quiet = setTimeout(() => this.observe(), QUIET_MS);
  private busyPoll?: NodeJS.Timeout;
  private readonly shell: Shell = new Shell({
    onOutput: (chunk) => this.output.add(chunk),
    onExit: (note) => this.shellEnded(note),
  });
  private runs = Promise.resolve();
  private onPrompt?: () => void;

  constructor(private readonly events: TabEvents) {}

  get state(): Pick<ShellState, 'running' | 'lastError'> {
    return { running: this.prompts.phase === 'running', lastError: this.commands.lastError };
  }

  /** Whether the end of a command may be still to come. */
  get busy(): boolean {
    return this.prompts.phase === 'running' || this.prompts.phase === 'submitted';
  }

  start(settings: ShellSettings): Promise<void> {
    return new Promise((resolve) => {
      this.onPrompt = resolve;
      setTimeout(resolve, FIRST_PROMPT_MS);
      this.shell.open(settings);
    });
  }

  close(): void {
    this.output.flush();
    this.prompts.shellEnded();
    this.shell.close();
  }

  copy(): ScreenCopy {
    return this.screen.copy();
  }

  leave(viewer: Viewer): void {
    this.audience.leave(viewer);
    this.followLeader();
  }

  type(keys: Buffer): void {
    this.watchSaves();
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

  receive(viewer: Viewer, message: ViewerMessage | Data): void {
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
      case 'locate':
        return viewer.send({
          type: 'located',
          id: message.id,
          paths: this.commands.locate(message.files, message.rowsUp),
        });
      case 'recall':
        return viewer.send({ type: 'recalled', id: message.id, transcript: this.commands.transcript() });
      case 'run':
        this.lead(viewer);
        this.runs = this.runs.then(async () => {
          viewer.send({ type: 'ran', id: message.id, result: await runCommand(this, message.command) });
        });
    }
  }

  /** Only for a program that takes the screen or keys. What any other writes is noticed at its end. */
  private watchSaves(): void {
    if (this.prompts.phase === 'running') this.saves.start();
  }

  private saved(): void {
    // After "yes", an apply may write any file.
    if (!this.foreground().programs.some(isTerraform)) this.events.onReport({ type: 'saved' });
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
    else this.onPrompt?.();
    this.events.onChange();
  }

  private shellEnded(note: string): void {
    this.output.flush();
    this.prompts.shellEnded();
    this.output.add(Buffer.from(`${this.screen.tidyUp()}\r\n\x1b[2m${note}\x1b[m\r\n`));
  }
}
