'use client';

import { Download, RefreshCw } from 'lucide-react';
import type { ReactNode } from 'react';
import type { ClassReport, Grade } from '../../../core/classes/report';
import { download } from '../../api';
import { Awaited } from '../../debrief/awaited';
import { duration } from '../../debrief/wording';
import { Button } from '../../ui/button';
import { Row } from '../../ui/form';
import { Link } from '../../ui/link';
import page from '../../ui/page.module.css';
import { useAction } from '../../ui/use-action';
import { useReply } from '../../ui/use-reply';
import { useWords } from '../../words/use-words';
import { useTaught } from '../class-frame';
import { classApi, debriefPath } from '../paths';
import { Legend, LessonChart } from './lesson-chart';
import styles from './report.module.css';

function GradeCell({
  classId,
  grade: { result, attempts, hints, spentMs },
}: {
  classId: string;
  grade: Grade;
}): ReactNode {
  const { instructor: words, debrief, locale } = useWords();
  return (
    <td>
      {words.result[result]}
      {attempts.length > 0 && (
        <small>
          {duration(spentMs, locale)} · {words.hints({ count: hints })}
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
  const words = useWords().instructor.report;
  const { id } = useTaught();
  const reply = useReply<ClassReport>(`${classApi(id)}/report`);
  const { run, busy, failure } = useAction();
  if (!reply.value) return <Awaited reply={reply} />;
  const { lessons, members } = reply.value;
  return (
    <div className={page.page}>
      <header>
        <Row>
          <Button
            look="primary"
            aria-busy={busy}
            onClick={() => run(() => download(`${classApi(id)}/gradebook.csv`))}
          >
            <Download />
            {words.download}
          </Button>
          <Button onClick={reply.reload}>
            <RefreshCw />
            {words.refresh}
          </Button>
        </Row>
        {failure}
        <Legend />
      </header>
      {lessons.map((lesson) => (
        <LessonChart key={lesson.slug} lesson={lesson} />
      ))}
      {members.length > 0 && (
        <section>
          <h2>{words.learners}</h2>
          <div className={styles.scroller} tabIndex={0}>
            <table className={styles.table}>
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
                      <GradeCell key={index} classId={id} grade={grade} />
                    ))}
                  </tr>
                ))}
              </tbody>
            </table>
          </div>
        </section>
      )}
    </div>
  );
}
