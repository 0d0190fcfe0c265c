import { WebSocket } from 'ws';
import type { AttemptView } from '../../../apps/core/views';
import { openTerminal, type Shell } from './shell';
import { now, Watch } from './waiting';

async function post(url: string, cookie: string, body?: object): Promise<AttemptView> {
  const response = await fetch(url, { method: 'POST', headers: { cookie }, body: JSON.stringify(body) });
  if (!response.ok) throw new Error(`${url} answered ${response.status}: ${await response.text()}`);
  return (await response.json()) as AttemptView;
}

/** Someone at a lesson, with the two sockets that their page would hold. */
export class Learner {
  /** What each `error` verdict said. */
  readonly errors = new Set<string>();
  /** When a round was last seen to begin. */
  roundShownAt = 0;
  private readonly watch = new Watch();
  private readonly events: WebSocket;
  private terminal?: Shell;

  private constructor(
    private readonly url: string,
    private readonly cookie: string,
    public view: AttemptView,
    readonly clickedAt: number,
  ) {
    this.events = new WebSocket(`${url}/events`, { headers: { cookie } });
    this.events.on('message', (text) => this.see(JSON.parse(String(text)) as AttemptView));
    this.events.on('error', (error) => this.watch.fail(`The events socket failed: ${error.message}`));
    this.events.on('close', () => this.watch.fail('The events socket closed.'));
  }

  /** Presses the start button, with a cookie of their own. */
  static async click(site: string, lesson: string): Promise<Learner> {
    const page = await fetch(`${site}/api/v1/lessons`);
    await page.arrayBuffer();
    const cookie = page.headers.get('set-cookie')?.split(';')[0] ?? '';
    const clickedAt = now();
    const view = await post(`${site}/api/v1/attempts`, cookie, { lesson });
    return new Learner(`${site}/api/v1/attempts/${view.id}`, cookie, view, clickedAt);
  }

  private see(view: AttemptView): void {
    if (view.revision < this.view.revision) return;
    if (view.checking && !this.view.checking) this.roundShownAt = now();
    this.view = view;
    if (view.verdict?.kind === 'error') this.errors.add(view.verdict.notice ?? 'It gave no reason.');
    if (view.sandbox.state === 'failed') this.watch.fail(`The sandbox did not start: ${view.sandbox.reason}`);
    this.watch.changed();
  }

  get shell(): Shell {
    if (!this.terminal) throw new Error('The learner has no terminal yet.');
    return this.terminal;
  }

  get sandboxId(): string {
    if (this.view.sandbox.state !== 'ready') throw new Error(`The sandbox is ${this.view.sandbox.state}.`);
    return this.view.sandbox.id;
  }

  /** Seconds from the click until a command has run at the prompt and found the lesson's files. */
  async ready(): Promise<number> {
    await this.watch.until('the sandbox', () => this.view.sandbox.state === 'ready');
    this.terminal = await openTerminal(`${this.url}/terminal`, this.cookie);
    const { endedAt } = await this.terminal.run('compgen -G "*" >/dev/null');
    return endedAt - this.clickedAt;
  }

  /** The time at which the page could show it. An `error` verdict ends the wait. */
  async until(what: string, holds: (view: AttemptView) => unknown): Promise<number> {
    const at = await this.watch.until(what, () => this.errors.size > 0 || holds(this.view));
    if (this.errors.size > 0) throw new Error(`A round gave an error: ${[...this.errors].join(' ')}`);
    return at;
  }

  hasPassed(stepId: string): boolean {
    return this.view.steps.some(({ id, state }) => id === stepId && state === 'passed');
  }

  passed(stepId: string): Promise<number> {
    return this.until(`${this.view.lesson.slug} to pass ${stepId}`, () => this.hasPassed(stepId));
  }

  /** Until the current step has been judged, and no round is running. */
  settled(): Promise<number> {
    return this.until('a verdict', ({ verdict, checking, finished }) => finished || (verdict && !checking));
  }

  /** Until a round that began after that time is over. */
  judgedSince(time: number): Promise<number> {
    return this.until('a new verdict', ({ checking }) => this.roundShownAt > time && !checking);
  }

  async act(action: 'check' | 'reply' | 'end', body?: object): Promise<void> {
    this.see(await post(`${this.url}/${action}`, this.cookie, body));
  }

  async leave(): Promise<void> {
    this.terminal?.close();
    this.events.terminate();
    await this.act('end');
  }
}
