/** Where the comparison and the diagnostics come from: the checker, asked as seldom as can be. */
import { LRUCache } from 'lru-cache';
import { textOf } from '../../core/errors';
import { msg } from '../../core/messages/message';
import { Problem } from '../../core/problem';
import type { Inspection } from '../../core/workbench/comparison';
import type { Live } from '../attempts/attempts';
import { workKey } from '../checks/checker';
import type { LessonSandbox } from '../checks/lesson-sandbox';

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

class Source {
  private work?: string;
  /** Of the present work. */
  private readonly inspections = new Map<string, Inspection>();
  private readonly lastAnswers = new LRUCache<string, object>({ max: 20 });
  /** Questions whose turn has not begun, so that their answer will be fresh for whoever asks now. */
  private readonly waiting = new Map<string, Promise<unknown>>();

  constructor(
    private readonly live: Live,
    private readonly site: LessonSandbox,
  ) {}

  ask<Answer extends object>(question: Question<Answer>): Promise<Reply<Answer>> {
    const { name } = question;
    const shared = this.waiting.get(name) as Promise<Reply<Answer>> | undefined;
    if (shared) return shared;
    const close = (): void => void (this.waiting.get(name) === reply && this.waiting.delete(name));
    const reply: Promise<Reply<Answer>> = this.live.rounds
      .between((roundWaits) => {
        close();
        return this.takeTurn(question, roundWaits);
      })
      .finally(close);
    this.waiting.set(name, reply);
    return reply;
  }

  private async takeTurn<Answer extends object>(
    question: Question<Answer>,
    roundWaits: () => boolean,
  ): Promise<Reply<Answer> | undefined> {
    const sight = await this.site.look();
    if (sight.busy) return { answer: this.lastAnswers.get(question.name) as Answer | undefined, busy: true };
    if (sight.overflow) throw new Problem(msg('view.tooLarge'), 'too-large');
    if (this.work !== workKey(sight)) this.inspections.clear();
    this.work = workKey(sight);

    const answer = await question.answer(async (root, rows) => {
      const keyOf = (withRows: boolean): string => JSON.stringify([root, withRows]);
      const known = this.inspections.get(keyOf(true)) ?? this.inspections.get(keyOf(rows));
      if (known || roundWaits()) return known;
      const inspection = await this.site.checker.inspect(sight, { root, rows });
      if (inspection.root !== undefined) this.inspections.set(keyOf(rows), inspection);
      return inspection;
    });
    if (answer === undefined) return undefined;
    this.lastAnswers.set(question.name, answer);
    return { answer, busy: false };
  }
}

const sources = new WeakMap<LessonSandbox, Source>();

export async function askChecker<Answer extends object>(
  live: Live,
  question: Question<Answer>,
): Promise<Reply<Answer>> {
  const site = live.attempt.runningSite;
  const source = sources.get(site) ?? new Source(live, site);
  sources.set(site, source);
  try {
    return await source.ask(question);
  } catch (error) {
    if (error instanceof Problem) throw error;
    // The sandbox was ended or rewound under the question.
    if (live.attempt.site !== site) return askChecker(live, question);
    throw new Problem(msg('view.failed', { detail: textOf(error) }));
  }
}
