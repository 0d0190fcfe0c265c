import { pick, uniqBy } from 'es-toolkit';
import type { Transition } from '../../core/attempt/events';
import { statusOf, type StoredAttempt } from '../../core/attempt/stored';
import { refuse } from '../../core/attempt/transitions';
import type { EnrolmentView } from '../../core/classes/member-views';
import { stepsBefore } from '../../core/lesson/bundle';
import { translate } from '../../core/messages/catalogs';
import { msg } from '../../core/messages/message';
import { messageOf } from '../../core/problem';
import type { Verdict } from '../../core/verdict';
import type { Attempt } from '../attempts/attempt';
import { TERRAFORM_OUTCOME } from '../running/hints';
import { notesFor } from './class-views';
import type { Classroom, Member, Membership } from './classroom';
import { errorHeadline, type Miss, missesIn, obstaclesOf, wrongReplies } from './obstacles';
import type { Outline } from './standing';

/** What is known of the current step in the current sandbox. */
interface StepNotes {
  shownError?: string;
  verdict?: Verdict;
  misses: Miss[];
  rewindOffer?: string;
}

/** Listens to an attempt on behalf of the class that it was made in. */
export class Enrolment implements Membership {
  private lastMember: Member;
  private readonly outline: Outline;
  private notes: StepNotes = { misses: [] };
  private readonly storedMisses = new Set<string>();
  private hasTakenSandbox = false;

  constructor(
    readonly attempt: Attempt,
    stored: StoredAttempt,
    readonly room: Classroom,
    member: Member,
  ) {
    this.lastMember = member;
    this.outline = member.attempts.get(stored.id) ?? {
      ...pick(stored, ['id', 'status', 'stepId', 'steps', 'damage', 'createdAt', 'chosenAt']),
      updatedAt: stored.createdAt,
      journal: [],
      memberId: member.id,
      slug: attempt.bundle.slug,
      isRunning: false,
    };
    attempt.on('transition', (transition) => this.follow(transition));
    attempt.on('change', () => this.report());
    attempt.on('round', (verdict) => this.judged(verdict));
    attempt.on('output', (output) => this.read(output));
    room.on('notice', this.redraw);
  }

  /** A private link can merge them with another. */
  get member(): Member {
    if (!this.room.members.has(this.lastMember.id))
      this.lastMember = this.room.memberOf(this.attempt.learner) ?? this.lastMember;
    return this.lastMember;
  }

  /** False once the member or the class is deleted. */
  get stands(): boolean {
    return this.room.members.has(this.member.id);
  }

  view(languages: string[]): EnrolmentView {
    return {
      ...notesFor(this),
      solutions: this.room.record.solutions,
      refusal: translate(this.room.refusalOf(this.attempt.bundle.slug)?.text, languages),
      watched: this.attempt.presence.watchers > 0,
      rewindOffer: this.notes.rewindOffer,
    };
  }

  /** Only the learner can take it, since it drops their work. */
  offerRewind(stepId: string): void {
    const { bundle, state, running } = this.attempt;
    const reached = [...stepsBefore(bundle.lesson, state.stepId).map(({ id }) => id), state.stepId];
    if (!reached.includes(stepId)) refuse(msg('step.notReached'));
    if (!running) refuse(msg('class.notRunning'));
    this.notes.rewindOffer = stepId;
    this.attempt.changed();
  }

  declineRewind(): void {
    this.notes.rewindOffer = undefined;
    this.attempt.changed();
  }

  private readonly redraw = (member?: Member): void => {
    if (!member || member === this.member) this.attempt.changed();
  };

  private follow({ before, state, journal }: Transition): void {
    const { room, outline } = this;
    outline.journal.push(...journal);
    if (state.stepId !== before.stepId || state.phase.is !== 'running') this.notes = { misses: [] };
    if (state.phase.is === 'gone') room.off('notice', this.redraw);
    if (!state.present || before.present || this.hasTakenSandbox) return;
    this.hasTakenSandbox = true;
    if (room.warmUp) room.warmUp.wanted -= 1;
  }

  /** An error outlasts a look around, but not the next thing that Terraform has to say. */
  private read(output: string): void {
    if (!TERRAFORM_OUTCOME.test(output)) return;
    this.notes.shownError = errorHeadline(output);
    this.report();
  }

  private judged(verdict: Verdict): void {
    const { attempt, notes, storedMisses } = this;
    const { step } = attempt;
    // One that could not judge must not move a learner out of their group and back.
    if (verdict.kind === 'busy' || verdict.kind === 'error' || verdict.kind === 'pass' || !step) return;
    notes.misses = missesIn(verdict, notes.verdict);
    notes.verdict = verdict;
    const news = uniqBy([...wrongReplies(verdict, step), ...notes.misses], ({ result }) => result)
      .filter(({ lasting }) => lasting)
      .map(({ result, guard }) => ({ stepId: step.id, checkId: result.id, guard }))
      .filter((miss) => !storedMisses.has(JSON.stringify(miss)));
    if (news.length === 0) return;
    this.room.store.addMisses(attempt.id, news).then(
      () => news.forEach((miss) => storedMisses.add(JSON.stringify(miss))),
      (error) => attempt.log(`A failing check was not stored for its class: ${messageOf(error)}`),
    );
  }

  private report(): void {
    const { attempt, room, notes, outline } = this;
    const { phase, stepId, steps, damage } = attempt.state;
    const status = statusOf(phase);
    const activeAt = Math.round(Date.now() - attempt.presence.idleMs);
    Object.assign(outline, { stepId, steps, damage, status, isRunning: status === 'ready' });
    outline.live = {
      // The two clocks jitter against each other, and that is no change to send.
      activeAt:
        outline.live && Math.abs(activeAt - outline.live.activeAt) < 1000 ? outline.live.activeAt : activeAt,
      isQueued: attempt.place !== undefined || attempt.lease?.isGranted === false,
      obstacles: stepId === null ? [] : obstaclesOf(stepId, notes.misses, notes.shownError),
      rewindOffer: notes.rewindOffer,
    };
    room.played.set(attempt.bundle.slug, attempt.bundle.lesson);
    room.report(this.member, outline);
  }
}
