import { throttle } from 'es-toolkit';
import pLimit from 'p-limit';
import type { Transition } from '../../core/attempt/events';
import type { CommandEnd } from '../../core/terminal/messages';
import { Autosave } from './autosave';
import { Inspector } from './inspector';
import type { Owner } from './owner';
import { Restraints } from './restraints';
import { Rounds } from './rounds';
import { Solver } from './solver';
import { Work, type WorkDependencies } from './work';

/** A sandbox can forge the end of a command as fast as it can print, so reading what it printed is paced. */
const READ_EVERY_MS = 50;
/** Of the commands that end within one wait, as pasted ones do, the last few are read. */
const OUTPUTS_KEPT = 4;

/** The one owner of all that dies with an attempt's running sandbox. */
export class Running extends Work {
  readonly autosave: Autosave;
  readonly rounds: Rounds;
  readonly inspector: Inspector;
  readonly restraints = new Restraints(this);
  readonly solver = new Solver(this);
  /** One reading of the graph or the calls at a time, since each takes memory from the learner's Terraform. */
  readonly graphs = pLimit(1);
  private outputs: string[] = [];

  constructor(attempt: Owner, dependencies: WorkDependencies, signal: AbortSignal) {
    super(attempt, dependencies, signal);
    this.autosave = new Autosave(this, dependencies.saveMinutes);
    this.rounds = new Rounds(this, this.autosave);
    this.inspector = new Inspector(this, this.rounds);
    const follow = (transition: Transition): void => this.follow(transition);
    attempt.prependListener('transition', follow);
    signal.addEventListener('abort', () => attempt.off('transition', follow));
    signal.addEventListener('abort', this.lessonSandbox.faults.attend());
  }

  /** For a change of the files or the cloud that the terminal has told of. */
  judgeChange(): void {
    if (this.signal.aborted) return;
    this.workChanged();
    void this.rounds.trigger();
  }

  commandEnded(output: string, ran?: CommandEnd['ran']): void {
    if (this.signal.aborted) return;
    if (ran) this.attempt.emit('command', ran);
    this.outputs = [...this.outputs, output].slice(-OUTPUTS_KEPT);
    this.readOutputs();
    this.judgeChange();
  }

  private readonly readOutputs = throttle(() => {
    for (const output of this.signal.aborted ? [] : this.outputs.splice(0)) {
      this.rounds.offerHints(output);
      this.attempt.emit('output', output);
    }
  }, READ_EVERY_MS);

  private follow({ event, before, state }: Transition): void {
    const { lessonSandbox, attempt } = this;
    if (event.type === 'passed') lessonSandbox.start = event.snapshot.manifest.start ?? lessonSandbox.start;
    // It may hold work that was never saved.
    if (event.type === 'adopted' || event.type === 'save-failed' || event.type === 'not-stored')
      this.workChanged();
    if (before.stepId !== state.stepId) {
      this.autosave.savedAt = undefined;
      // A pass saves the work that was judged, and the learner may have gone on since.
      this.noteUnsaved();
    }
    if (lessonSandbox.bundle !== attempt.bundle) {
      lessonSandbox.bundle = attempt.bundle;
      lessonSandbox.foundUnrepaired = undefined;
      lessonSandbox.checker.forget();
    }
    // At once, since a round may have to wait. The round tries again, and reports a failure.
    lessonSandbox.faults.follow(attempt.step).catch(() => undefined);
    this.rounds.followStep();
    if (event.type === 'reply') this.rounds.replied();
  }
}
