/**
 * Follows a shell from prompt to prompt. Bash tells us with OSC 133 marks. For a shell that does not,
 * we go by Enter and by who has the terminal's foreground. Marks can be forged: they never prove anything.
 */

/** `submitted`: Enter was pressed and no mark has followed. `continuation`: the shell wants more lines. */
export type Phase = 'starting' | 'prompt' | 'continuation' | 'submitted' | 'running';

/** `line-editor`: a shell that surely shows a prompt. `waiting-shell`: bash, perhaps in `read` or `wait`. */
export type Foreground = 'program' | 'waiting-shell' | 'line-editor';

export interface CommandEvents {
  /** May come again before the end, with a better place: a `mark` is exact, `enter` is on the command's line. */
  onStart(at: 'mark' | 'enter'): void;
  onEnd(at: 'mark' | 'prompt'): void;
}

const PASTE_START = '\x1b[200~';
const PASTE_END = '\x1b[201~';
const INTERRUPT = '\x03';

export class PromptTracker {
  phase: Phase = 'starting';
  private command: 'none' | 'guessed' | 'marked' = 'none';
  private promptMarked = false;
  private lineTouched = false;
  private pasting = false;
  private inputTail = '';

  constructor(private readonly events: CommandEvents) {}

  get atPrompt(): boolean {
    return this.phase === 'prompt' || this.phase === 'continuation';
  }

  /** Whether this is known to be a first prompt at which nothing has been typed. */
  get atFreshPrompt(): boolean {
    return this.phase === 'prompt' && this.promptMarked && !this.lineTouched;
  }

  /** `data` is what follows `OSC 133 ;`. */
  mark(data: string): void {
    const [kind, ...options] = data.split(';');
    if (kind === 'C') {
      // Several commands pasted at once share one prompt, and count as one.
      if (this.command !== 'marked') this.events.onStart('mark');
      this.command = 'marked';
      this.phase = 'running';
      this.lineTouched = false;
    } else if (kind === 'A') {
      const continuation = options.includes('k=s');
      // This shell has marks, so with no `C` nothing ran.
      if (this.phase === 'submitted' && this.promptMarked) this.command = 'none';
      this.reachPrompt('mark');
      if (continuation) this.phase = 'continuation';
    }
  }

  /** `keys` has a character for each byte. */
  input(keys: string): void {
    const recent = this.inputTail + keys;
    const [start, end] = [recent.lastIndexOf(PASTE_START), recent.lastIndexOf(PASTE_END)];
    if (start !== end) this.pasting = start > end;
    this.inputTail = recent.slice(1 - PASTE_START.length);
    // While `submitted`, a prompt may be up that we have not noticed yet.
    if (!this.atPrompt && this.phase !== 'submitted') return;

    const interrupted = keys.endsWith(INTERRUPT);
    if (interrupted) this.pasting = false;
    this.lineTouched ||= /[^\r\n]/.test(keys);
    if (!interrupted && (this.pasting || !/[\r\n]$/.test(keys))) return;
    if (!interrupted && this.lineTouched && this.command === 'none') this.guessStart();
    this.phase = 'submitted';
    this.lineTouched = false;
  }

  /** Call only while the terminal is quiet, when any mark that was due has been read. */
  observe(foreground: Foreground): void {
    if (foreground === 'program') {
      if (this.phase === 'starting') return;
      if (this.command === 'none') this.guessStart();
      this.phase = 'running';
    } else if (!this.atPrompt && (foreground === 'line-editor' || this.command !== 'marked')) {
      this.reachPrompt('prompt');
    }
  }

  shellEnded(): void {
    this.reachPrompt('mark');
    this.phase = 'starting';
    this.lineTouched = false;
  }

  private guessStart(): void {
    this.command = 'guessed';
    this.events.onStart('enter');
  }

  private reachPrompt(at: 'mark' | 'prompt'): void {
    if (this.command !== 'none') this.events.onEnd(at);
    this.command = 'none';
    this.phase = 'prompt';
    this.promptMarked = at === 'mark';
  }
}
