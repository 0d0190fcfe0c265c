/** Learners against the steps of one lesson. */
import { BookOpen, Check, Hand, Lightbulb, Moon, SkipForward, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Board, BoardLesson, BoardMember, Standing } from '../../../core/classes/board';
import { clock } from '../../ui/clock';
import { useWords } from '../../words/use-words';
import styles from './board.module.css';
import { ObstacleText } from './obstacle-text';
import { idleMinutes, latestStanding, standingIn } from './reading';
import { ScrollingTable } from '../../ui/scrolling-table';

function Tag({
  tone,
  label,
  children,
}: {
  tone?: 'good' | 'caution' | 'harm';
  label?: string;
  children: ReactNode;
}): ReactNode {
  return (
    <span className={styles.tag} data-tone={tone} title={label} role={label && 'img'} aria-label={label}>
      {children}
    </span>
  );
}

function StepCell({ standing, stepId, now }: { standing: Standing; stepId: string; now: number }): ReactNode {
  const words = useWords().instructor;
  const { sandbox, outcomes, obstacles } = standing;
  const current = standing.stepId === stepId;
  // A rewind returns to a step that already has an outcome.
  const outcome = current ? undefined : outcomes[stepId];
  const hints = standing.hints[stepId] ?? 0;
  const idle = current && idleMinutes(standing, now);
  const damaged = current && obstacles.some(({ kind }) => kind === 'damage');
  return (
    <td data-state={current ? 'current' : outcome} data-damaged={damaged || undefined}>
      <div className={styles.cell}>
        {outcome === 'alone' && (
          <Tag tone="good" label={words.result.alone}>
            <Check />
          </Tag>
        )}
        {outcome && outcome !== 'alone' && (
          <Tag>
            {outcome === 'solution' ? <BookOpen /> : <SkipForward />}
            {words.grid[outcome]}
          </Tag>
        )}
        {current &&
          (sandbox === 'running' ? (
            <b>{clock(now - standing.stepSince)}</b>
          ) : (
            <Tag tone={sandbox === 'failed' ? 'harm' : undefined}>{words.grid.sandbox[sandbox]}</Tag>
          ))}
        {hints > 0 && (
          <Tag label={words.hints({ count: hints })}>
            <Lightbulb />
            {hints}
          </Tag>
        )}
        {damaged && (
          <Tag tone="harm">
            <TriangleAlert />
            {words.grid.damage}
          </Tag>
        )}
        {idle && (
          <Tag tone="caution">
            <Moon />
            {words.grid.idle({ minutes: idle })}
          </Tag>
        )}
      </div>
    </td>
  );
}

interface Props {
  board: Board;
  lesson: BoardLesson;
  onOpen: (memberId: string) => void;
}

function MemberRow({
  board: { now, lessons },
  lesson: { slug, steps },
  member,
  onOpen,
}: Props & { member: BoardMember }): ReactNode {
  const words = useWords().instructor;
  const { id, name, handRaisedAt } = member;
  const standing = standingIn(member, slug);
  const latest = latestStanding(member);
  const elsewhere = lessons.find((other) => other.slug !== slug && other.slug === latest?.lesson);
  const obstacle = latest?.obstacles.at(-1);
  return (
    <tr data-hand={handRaisedAt}>
      <th scope="row">
        <div className={styles.cell}>
          <button className={styles.name} dir="auto" onClick={() => onOpen(id)}>
            {name}
          </button>
          {handRaisedAt && (
            <Tag tone="caution" label={words.grid.hand}>
              <Hand />
            </Tag>
          )}
        </div>
      </th>
      {standing ? (
        steps.map((step) => <StepCell key={step.id} standing={standing} stepId={step.id} now={now} />)
      ) : (
        <td colSpan={steps.length} hidden={steps.length === 0}>
          <Tag>{words.result['not-started']}</Tag>
        </td>
      )}
      <td data-damaged={obstacle?.kind === 'damage' || undefined}>
        <div className={styles.now}>
          {elsewhere && `${words.grid.elsewhere({ title: elsewhere.title })} `}
          {obstacle && <ObstacleText obstacle={obstacle} />}
        </div>
      </td>
    </tr>
  );
}

export function Grid(props: Props): ReactNode {
  const words = useWords().instructor;
  const { lesson } = props;
  const { members } = props.board;
  const standings = members.flatMap((member) => standingIn(member, lesson.slug) ?? []);
  const on = (id: string): number => standings.filter(({ stepId }) => stepId === id).length;
  // As in the report, a rewind or starting over takes no pass back.
  const finished = standings.filter(
    ({ stepId, outcomes }) => !stepId || lesson.steps.every(({ id }) => outcomes[id]),
  );
  return (
    <ScrollingTable className={styles.grid} aria-label={lesson.title}>
      <thead>
        <tr>
          <th>
            {words.learners({ count: members.length })}
            <small>{words.grid.finished({ count: finished.length })}</small>
          </th>
          {lesson.steps.map(({ id, title }, index) => (
            <th key={id}>
              {index + 1}. {title}
              <small>{words.grid.here({ count: on(id) })}</small>
            </th>
          ))}
          <th>{words.grid.obstacle}</th>
        </tr>
      </thead>
      <tbody>
        {members.map((member) => (
          <MemberRow key={member.id} {...props} member={member} />
        ))}
      </tbody>
    </ScrollingTable>
  );
}
