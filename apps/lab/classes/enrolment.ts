import type { EnrolmentView } from '../../core/classes/member-views';
import { messageOf } from '../../core/problem';
import type { Verdict } from '../../core/verdict';
import { memberAddress } from '../admission/limits';
import type { Attempt } from '../attempts/attempt';
import { TERRAFORM_OUTCOME } from '../running/hints';
import type { LessonSandbox } from '../checks/lesson-sandbox';
import { ACTIVE } from '../store/attempt-record';
import type { Classroom, Member, Membership } from './classroom';
import { messagesFor } from './class-views';
import { errorHeadline, type Miss, missesIn, obstaclesOf } from './obstacles';
import { liveStanding } from './standing';

/** More would push the terminal off a small screen. The class's page has them all. */
const MESSAGES_SHOWN = 3;

/** What ties an attempt to the class that it was made in. */
export class Enrolment implements Membership {
  readonly room: Classroom;
  readonly member: Member;
  watchers = 0;
  rewindOffer?: string;
  private shownError?: string;
  private lastRound?: { site?: LessonSandbox; verdict: Verdict };
  private misses: Miss[] = [];
  private readonly storedMisses = new Set<string>();
  private sitting: { stepId: string | null; present: boolean; since: number };
  private hasTakenSandbox = false;

  constructor(
    private readonly attempt: Attempt,
    { room, member }: Membership,
  ) {
    this.room = room;
    this.member = member;
    const { stepId, status, updatedAt } = attempt.record;
    this.sitting = { stepId, present: status === 'ready', since: updatedAt.getTime() };
  }

  /** False once the member or the class is deleted. */
  get stands(): boolean {
    return !this.room.deleted && this.room.members.has(this.member.id);
  }

  get address(): string {
    return memberAddress(this.member.id);
  }

  get view(): EnrolmentView {
    const { room, member, rewindOffer } = this;
    const { id, name, solutions } = room.record;
    const readUpTo = member.readUpTo?.toISOString() ?? '';
    const unread = messagesFor(this).filter(({ sentAt }) => sentAt > readUpTo);
    return {
      id,
      name,
      solutions,
      watched: this.watchers > 0,
      handRaised: member.handRaisedAt !== null,
      messages: unread.slice(-MESSAGES_SHOWN),
      rewindOffer,
    };
  }

  /** An error outlasts a look around, but not the next thing that Terraform has to say. */
  read(output: string): void {
    if (!TERRAFORM_OUTCOME.test(output)) return;
    this.shownError = errorHeadline(output);
    this.report();
  }

  /** Takes the verdict of a round that followed a change, a reply or a press of the button. */
  judged(verdict: Verdict): void {
    const { site, record } = this.attempt;
    // One that could not judge must not move a learner out of their group and back.
    if (verdict.kind === 'busy' || verdict.kind === 'error' || record.stepId === null) return;
    this.misses = missesIn(verdict, this.lastRound?.site === site ? this.lastRound?.verdict : undefined);
    this.lastRound = { site, verdict };
    this.storeMisses(record.stepId);
  }

  clearStep(): void {
    this.shownError = this.rewindOffer = this.lastRound = undefined;
    this.misses = [];
  }

  /** Tells the class where the attempt is. */
  report(): void {
    const { attempt, room, member } = this;
    const { stepId, status, createdAt } = attempt.record;
    // A rewind replaces the sandbox, but is no absence.
    const present = attempt.site !== undefined || (this.sitting.present && ACTIVE.includes(status));
    const arrives = present && !this.sitting.present;
    if (this.sitting.present && !present && this.stands) attempt.emit('happened', { kind: 'departure' });
    const begins = arrives || stepId !== this.sitting.stepId;
    this.sitting = { stepId, present, since: begins ? Date.now() : this.sitting.since };
    if (arrives) this.arrive();
    const obstacles = stepId === null ? [] : obstaclesOf(stepId, this.misses, this.shownError);
    room.played.set(attempt.bundle.slug, attempt.bundle.lesson);
    room.report(member, liveStanding(attempt, this.sitting.since, obstacles), createdAt);
  }

  private arrive(): void {
    const { warmUp } = this.room;
    this.attempt.emit('happened', { kind: 'arrival' });
    if (warmUp && !this.hasTakenSandbox) warmUp.wanted -= 1;
    this.hasTakenSandbox = true;
  }

  private storeMisses(stepId: string): void {
    const { around, record } = this.attempt;
    const news = this.misses
      .filter(({ lasting }) => lasting)
      .map(({ result, guard }) => ({ stepId, checkId: result.id, guard }))
      .filter((miss) => !this.storedMisses.has(JSON.stringify(miss)));
    if (news.length === 0) return;
    around.store.classes.addMisses(record.id, news).then(
      () => news.forEach((miss) => this.storedMisses.add(JSON.stringify(miss))),
      (error) => around.log(`A failing check was not stored for its class: ${messageOf(error)}`),
    );
  }
}
