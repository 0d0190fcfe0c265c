import { Eye, EyeOff, History } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { Board, BoardLesson, BoardMember, Standing } from '../../../core/classes/board';
import { call } from '../../api/client';
import { Button, ButtonLink } from '../../ui/button';
import { ConfirmButton } from '../../ui/confirm-button';
import { Form, Row } from '../../ui/form';
import form from '../../ui/form.module.css';
import page from '../../ui/page.module.css';
import { useAction } from '../../ui/use-action';
import { useWords } from '../../words/use-words';
import type { Words } from '../../words/words';
import { type AttemptParams, debriefPath } from '../paths';
import { Watch } from '../watch/watch';
import { ExtendButton } from './extend-button';
import { MessageForm } from './messages';
import { ObstacleText } from './obstacle-text';
import { latestStanding } from './reading';
import { Sheet } from './sheet';

function RewindOffer({
  params,
  standing: { stepId, outcomes, rewindOffer },
  steps,
}: {
  params: AttemptParams;
  standing: Standing;
  steps: BoardLesson['steps'];
}): ReactNode {
  const words = useWords().instructor.rewind;
  const { run, failure } = useAction();
  const reached = steps.filter(({ id }) => id === stepId || outcomes[id]);
  return (
    <Form
      onSend={(field) =>
        run(() =>
          call('POST /instructor/classes/:class/attempts/:attempt/offer-rewind', params, {
            step: field('step'),
          }),
        )
      }
    >
      <Row>
        <select
          key={stepId}
          name="step"
          className={form.input}
          aria-label={words.label}
          defaultValue={reached.at(-1)?.id}
        >
          {reached.map(({ id, title }, index) => (
            <option key={id} value={id}>
              {words.to({ number: index + 1, title })}
            </option>
          ))}
        </select>
        <Button type="submit">
          <History />
          {words.offer}
        </Button>
        <span role="status" className={page.soft}>
          {rewindOffer && words.offered}
        </span>
      </Row>
      {failure}
    </Form>
  );
}

function placeOf(
  { stepId, sandbox }: Standing,
  { title: lesson, steps }: BoardLesson,
  { member, noSandbox }: Words['instructor'],
): string {
  const index = steps.findIndex(({ id }) => id === stepId);
  const step = steps[index];
  const place = step
    ? member.onStep({ lesson, number: index + 1, title: step.title })
    : (stepId === null ? member.finished : member.earlier)({ lesson });
  return sandbox === 'running' ? place : `${place} ${noSandbox}`;
}

export function MemberSheet({
  board,
  member,
  onClose,
}: {
  board: Board;
  member: BoardMember;
  onClose: () => void;
}): ReactNode {
  const { instructor: words, debrief } = useWords();
  const [watching, setWatching] = useState(false);
  const { run, failure } = useAction();
  const { id: classId } = board.class;
  const { id, name, handRaisedAt } = member;
  const ofMember = { class: classId, member: id };
  const standing = latestStanding(member);
  const lesson = board.lessons.find(({ slug }) => slug === standing?.lesson);
  const params = standing && { class: classId, attempt: standing.attemptId };
  const running = standing?.sandbox === 'running';
  const sent = board.messages.findLast(({ memberId }) => memberId === id);
  return (
    <Sheet title={name} rem={watching ? 84 : 46} onClose={onClose}>
      <p>{standing && lesson ? placeOf(standing, lesson, words) : words.member.notStarted}</p>
      {standing?.obstacles.map((obstacle) => (
        <ObstacleText key={obstacle.key} obstacle={obstacle} />
      ))}
      {lesson?.steps.map(({ id: step, title }, index) => {
        const count = standing?.damage[step];
        return count ? <p key={step}>{words.member.damage({ number: index + 1, title, count })}</p> : null;
      })}
      <Row>
        <Button
          look={watching ? 'plain' : 'primary'}
          disabled={!running && !watching}
          onClick={() => setWatching(!watching)}
        >
          {watching ? <EyeOff /> : <Eye />}
          {watching ? words.member.stopWatching : words.member.watch}
        </Button>
        {handRaisedAt && (
          <Button
            onClick={() =>
              run(() => call('POST /instructor/classes/:class/members/:member/lower-hand', ofMember))
            }
          >
            {words.member.lower}
          </Button>
        )}
        {running && <ExtendButton classId={classId} member={id} />}
        {standing && (
          <ButtonLink href={debriefPath(classId, standing.attemptId)} look="quiet" target="_blank">
            {debrief.debrief}
          </ButtonLink>
        )}
        <ConfirmButton
          look="quiet"
          ask={{ ...words.member.remove, title: words.member.remove.title({ name }) }}
          onConfirm={() => run(() => call('DELETE /instructor/classes/:class/members/:member', ofMember))}
        >
          {words.member.remove.button}
        </ConfirmButton>
      </Row>
      {failure}
      {watching && params && <Watch key={params.attempt} {...params} />}
      <MessageForm classId={classId} to={[id]} label={words.messages.forOne} />
      {sent && (
        <p role="status">
          {words.messages.sent} <bdi>{sent.text}</bdi>
        </p>
      )}
      {running && params && lesson && (
        <RewindOffer params={params} standing={standing} steps={lesson.steps} />
      )}
    </Sheet>
  );
}
