/** Who needs the instructor first. */
import { sortBy } from 'es-toolkit';
import { type ReactNode, useState } from 'react';
import type { Board, Group } from '../../../core/classes/board';
import { call } from '../../api/client';
import { Button } from '../../ui/button';
import { clock } from '../../ui/clock';
import page from '../../ui/page.module.css';
import { useAction } from '../../ui/use-action';
import { useWords } from '../../words/use-words';
import styles from './board.module.css';
import { MessageForm } from './messages';
import { ObstacleText } from './obstacle-text';
import { Sheet } from './sheet';

interface Props {
  board: Board;
  onOpen: (memberId: string) => void;
}

export function Hands({ board: { class: taught, members, now }, onOpen }: Props): ReactNode {
  const words = useWords().instructor.hands;
  const { run, failure } = useAction();
  const raised = sortBy(
    members.filter(({ handRaisedAt }) => handRaisedAt),
    ['handRaisedAt'],
  );
  if (raised.length === 0) return null;
  const lower = (id: string): void =>
    run(() =>
      call('POST /instructor/classes/:class/members/:member/lower-hand', { class: taught.id, member: id }),
    );
  return (
    <section className={styles.panel} data-testid="hands">
      <h2>{words.title}</h2>
      <ol className={styles.items}>
        {raised.map(({ id, name, handRaisedAt = now }) => (
          <li key={id} className={styles.line}>
            <button className={styles.name} dir="auto" onClick={() => onOpen(id)}>
              {name}
            </button>
            <span className={page.soft}>{clock(now - handRaisedAt)}</span>
            <Button size="small" aria-label={words.lowerOf({ name })} onClick={() => lower(id)}>
              {words.lower}
            </Button>
          </li>
        ))}
      </ol>
      {failure}
    </section>
  );
}

export function Groups({ board: { class: taught, members, groups, lessons }, onOpen }: Props): ReactNode {
  const words = useWords().instructor;
  // As it was at the click, since the group may change while the message is typed.
  const [addressed, setAddressed] = useState<Group>();
  const within = (group: Group): Board['members'] => members.filter(({ id }) => group.members.includes(id));
  return (
    <section className={styles.panel} data-testid="groups">
      <h2>{words.groups.title}</h2>
      {groups.length === 0 && <p className={page.soft}>{words.groups.empty}</p>}
      <ul className={styles.items}>
        {groups.map((group) => (
          <li key={`${group.lesson} ${group.key}`} data-kind={group.kind}>
            <span className="eyebrow">
              {words.learners({ count: group.members.length })}
              {lessons.length > 1 && ` · ${lessons.find(({ slug }) => slug === group.lesson)?.title}`}
            </span>
            <ObstacleText obstacle={group} />
            <div className={styles.names}>
              {within(group).map(({ id, name }) => (
                <button key={id} className={styles.name} dir="auto" onClick={() => onOpen(id)}>
                  {name}
                </button>
              ))}
            </div>
            <Button size="small" onClick={() => setAddressed(group)}>
              {words.groups.message}
            </Button>
          </li>
        ))}
      </ul>
      {addressed && (
        <Sheet
          title={words.groups.to({ count: within(addressed).length })}
          rem={40}
          onClose={() => setAddressed(undefined)}
        >
          <ObstacleText obstacle={addressed} />
          <MessageForm
            classId={taught.id}
            to={within(addressed).map(({ id }) => id)}
            label={words.messages.forGroup}
            onSent={() => setAddressed(undefined)}
          />
        </Sheet>
      )}
    </section>
  );
}
