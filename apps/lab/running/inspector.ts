/** Where the comparison and the diagnostics come from: the checker, asked as seldom as can be. */
import { LRUCache } from 'lru-cache';
import { textOf } from '../../core/errors';
import { msg } from '../../core/messages/message';
import { Problem } from '../../core/problem';
import type { Inspection } from '../../core/workbench/comparison';
import { workKey } from '../checks/checker';
import type { Rounds } from './rounds';
import type { Work } from './work';

/** Nothing means that a round is waiting, and that the turn must be given up. */
type Inspect = (root: string | undefined, rows: boolean) => Promise<Inspection | undefined>;

export interface Question<Answer> {
  /** Requests with the same name share an answer. */
  name: string;
  answer(inspect: Inspect): Promise<Answer | undefined>;
}

export interface Reply<Answer> {
  /** While the learner's Terraform runs, the last one, if there was any. */
  answer?: Answer;
  busy: boolean;
}

export class Inspector {
  private inspected?: string;
  /** Of the present work. */
  private readonly inspections = new Map<string, Inspection>();
  private readonly lastAnswers = new LRUCache<string, object>({ max: 20 });
  /** Questions whose turn has not begun, so that their answer will be fresh for whoever asks now. */
  private readonly waiting = new Map<string, Promise<unknown>>();

  constructor(
    private readonly work: Work,
    private readonly rounds: Rounds,
  ) {}

  ask<Answer extends object>(question: Question<Answer>): Promise<Reply<Answer>> {
    const { name } = question;
    const shared = this.waiting.get(name) as Promise<Reply<Answer>> | undefined;
    if (shared) return shared;
    const close = (): void => void (this.waiting.get(name) === reply && this.waiting.delete(name));
    const reply: Promise<Reply<Answer>> = this.rounds
      .between((roundWaits) => {
        close();
        return this.takeTurn(question, roundWaits);
      })
      .catch((error: unknown) => {
        if (error instanceof Problem || this.work.signal.aborted) throw error;
        throw new Problem(msg('view.failed', { detail: textOf(error) }));
      })
      .finally(close);
    this.waiting.set(name, reply);
    return reply;
  }

  private async takeTurn<Answer extends object>(
    question: Question<Answer>,
    roundWaits: () => boolean,
  ): Promise<Reply<Answer> | undefined> {
    const { lessonSandbox, signal } = this.work;
    signal.throwIfAborted();
    const scan = await lessonSandbox.look();
    if (scan.busy) return { answer: this.lastAnswers.get(question.name) as Answer | undefined, busy: true };
    if (scan.overflow) throw new Problem(msg('view.tooLarge'), 'too-large');
    if (this.inspected !== workKey(scan)) this.inspections.clear();
    this.inspected = workKey(scan);

    const answer = await question.answer(async (root, rows) => {
      const keyOf = (withRows: boolean): string => JSON.stringify([root, withRows]);
      const known = this.inspections.get(keyOf(true)) ?? this.inspections.get(keyOf(rows));
      if (known || roundWaits()) return known;
      const inspection = await lessonSandbox.checker.inspect(scan, { root, rows });
      if (inspection.root !== undefined) this.inspections.set(keyOf(rows), inspection);
      return inspection;
    });
    if (answer === undefined) return undefined;
    this.lastAnswers.set(question.name, answer);
    return { answer, busy: false };
  }
}
