'use client';

import { Download, RefreshCw } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Grade } from '../../../core/classes/report';
import { download } from '../../api/client';
import { Awaited } from '../../ui/awaited';
import { duration } from '../../words/time';
import { Button } from '../../ui/button';
import { Checkbox, Row } from '../../ui/form';
import { Link } from '../../ui/link';
import page from '../../ui/page.module.css';
import { useAction } from '../../ui/use-action';
import { useReply } from '../../ui/use-reply';
import { useWords } from '../../words/use-words';
import { useTaught } from '../class-frame';
import { debriefPath } from '../paths';
import { Legend, LessonChart } from './lesson-chart';
import styles from './report.module.css';
import { numberedMembers, useHideNames } from '../hidden-names';
import { ScrollingTable } from '../../ui/scrolling-table';

function GradeCell({ result, attempts, hints, damage, spentMs }: Grade): ReactNode {
  const classId = useTaught().id;
  const { instructor: words, debrief, locale } = useWords();
  return (
    <td>
      {words.result[result]}
      {attempts.length > 0 && (
        <small>
          {duration(spentMs, locale)} · {words.hints({ count: hints })}
          {damage > 0 && ` · ${words.report.damage({ count: damage })}`}
          {attempts.map((id, index) => (
            <span key={id}>
              {' · '}
              <Link href={debriefPath(classId, id)}>
                {debrief.debrief}
                {attempts.length > 1 && ` ${index + 1}`}
              </Link>
            </span>
          ))}
        </small>
      )}
    </td>
  );
}

export function ReportPage(): ReactNode {
  const { report: words, board: boardWords } = useWords().instructor;
  const { id } = useTaught();
  const reply = useReply('GET /instructor/classes/:class/report', { class: id });
  const [hideNames, setHideNames] = useHideNames();
  const board = useReply('GET /instructor/classes/:class', hideNames ? { class: id } : undefined);
  const { run, busy, failure } = useAction();
  if (!reply.value) return <Awaited reply={reply} />;
  const { lessons, members: named } = reply.value;
  const members = hideNames
    ? numberedMembers(board.value, boardWords.hiddenName).flatMap((numbered) => {
        const member = named.find((one) => one.id === numbered.id);
        return member ? { ...member, name: numbered.name } : [];
      })
    : named;
  return (
    <div className={page.page}>
      <header>
        <Row>
          <Button
            look="primary"
            aria-busy={busy}
            onClick={() => run(() => download('GET /instructor/classes/:class/gradebook.csv', { class: id }))}
          >
            <Download />
            {words.download}
          </Button>
          <Button
            onClick={() => {
              reply.reload();
              board.reload();
            }}
          >
            <RefreshCw />
            {words.refresh}
          </Button>
          <Checkbox checked={hideNames} onChange={(event) => setHideNames(event.target.checked)}>
            {boardWords.hideNames}
          </Checkbox>
        </Row>
        {failure}
        <Legend />
      </header>
      {lessons.map((lesson) => (
        <LessonChart key={lesson.slug} lesson={lesson} />
      ))}
      {hideNames && <Awaited reply={board} />}
      {members.length > 0 && (
        <section>
          <h2>{words.learners}</h2>
          <ScrollingTable className={styles.table}>
            <thead>
              <tr>
                <th>{words.name}</th>
                {lessons.map(({ slug, title }) => (
                  <th key={slug}>{title}</th>
                ))}
              </tr>
            </thead>
            <tbody>
              {members.map(({ id: member, name, grades }) => (
                <tr key={member}>
                  <th scope="row">
                    <bdi>{name}</bdi>
                  </th>
                  {grades.map((grade, index) => (
                    <GradeCell key={index} {...grade} />
                  ))}
                </tr>
              ))}
            </tbody>
          </ScrollingTable>
        </section>
      )}
    </div>
  );
}
