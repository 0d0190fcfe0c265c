'use client';

import { maxBy } from 'es-toolkit';
import { LoaderCircle } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { Board } from '../../../core/classes/board';
import { Checkbox, Row } from '../../ui/form';
import { Note } from '../../ui/note';
import { useWords } from '../../words/use-words';
import { useTaught } from '../class-frame';
import frame from '../frame.module.css';
import { Groups, Hands } from './attention';
import styles from './board.module.css';
import { ExtendButton } from './extend-button';
import { Grid } from './grid';
import { Invitation } from './invitation';
import { MemberSheet } from './member-sheet';
import { Messages } from './messages';
import { latestStanding, shownBoard } from './reading';
import { useBoard } from './use-board';
import { WarmUp } from './warm-up';
import { useHideNames } from '../hidden-names';

function LessonGrid({ board, onOpen }: { board: Board; onOpen: (memberId: string) => void }): ReactNode {
  const words = useWords().instructor.board;
  const { lessons, members } = board;
  const [chosen, setChosen] = useState<string>();
  const present = (slug: string): number =>
    members.filter((member) => latestStanding(member)?.lesson === slug).length;
  // Until one is chosen, it follows the class.
  const lesson = lessons.find(({ slug }) => slug === chosen) ?? maxBy(lessons, ({ slug }) => present(slug));
  return (
    <div className={styles.column}>
      <div className={frame.tabs} role="group" aria-label={words.lesson}>
        {lessons.map(({ slug, title }) => (
          <button key={slug} aria-pressed={slug === lesson?.slug} onClick={() => setChosen(slug)}>
            {title} ({present(slug)})
          </button>
        ))}
      </div>
      {lesson && <Grid board={board} lesson={lesson} onOpen={onOpen} />}
      {members.length === 0 && <p>{words.empty}</p>}
      {lesson?.steps.length === 0 && <p>{words.lessonGone}</p>}
    </div>
  );
}

export function BoardPage(): ReactNode {
  const words = useWords().instructor.board;
  const { id } = useTaught();
  const { board: live, connected } = useBoard(id);
  const [hideNames, setHideNames] = useHideNames();
  const [opened, setOpened] = useState<string>();
  const lost = !connected && (
    <Note tone="caution" icon={<LoaderCircle className="spin" />} role="status" className={styles.wide}>
      {words.lost}
    </Note>
  );
  if (!live) return lost;
  const board = shownBoard(live, hideNames ? words.hiddenName : undefined);
  const { state } = board.class;
  const member = board.members.find((one) => one.id === opened);
  return (
    <div className={styles.board}>
      {lost}
      {state !== 'open' && (
        <Note tone="neutral" className={styles.wide}>
          {words[state]}
        </Note>
      )}
      <div className={styles.wide}>
        <Row>
          <Invitation board={board} />
          <ExtendButton classId={id} />
          <Checkbox checked={hideNames} onChange={(event) => setHideNames(event.target.checked)}>
            {words.hideNames}
          </Checkbox>
        </Row>
      </div>
      <LessonGrid board={board} onOpen={setOpened} />
      <div className={styles.column}>
        <Hands board={board} onOpen={setOpened} />
        <Groups board={board} onOpen={setOpened} />
        <Messages board={board} />
        {state !== 'closed' && <WarmUp board={board} />}
      </div>
      {member && (
        <MemberSheet key={member.id} board={board} member={member} onClose={() => setOpened(undefined)} />
      )}
    </div>
  );
}
