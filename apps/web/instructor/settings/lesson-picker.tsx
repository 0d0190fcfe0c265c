import { groupBy, sumBy } from 'es-toolkit';
import { ArrowDown, ArrowUp, X } from 'lucide-react';
import { type ReactNode, useId, useState } from 'react';
import { topicName } from '../../../core/lesson/topics';
import { Button, IconButton } from '../../ui/button';
import { Row } from '../../ui/form';
import form from '../../ui/form.module.css';
import styles from '../../ui/page.module.css';
import { useWords } from '../../words/use-words';
import { useDashboard } from '../signed-in';

export function LessonPicker({
  chosen,
  onChange,
}: {
  chosen: string[];
  onChange: (slugs: string[]) => void;
}): ReactNode {
  const { lessons } = useDashboard();
  const { catalog, topics, instructor } = useWords();
  const words = instructor.picker;
  const id = useId();
  const [wanted, setWanted] = useState<string>();
  const left = lessons.filter(({ slug }) => !chosen.includes(slug));
  const next = left.find(({ slug }) => slug === wanted);
  const move = (from: number, to: number): void =>
    onChange(chosen.toSpliced(from, 1).toSpliced(to, 0, ...chosen.slice(from, from + 1)));
  function add(): void {
    if (next) onChange([...chosen, next.slug]);
    setWanted(undefined);
  }
  const minutes = sumBy(lessons, (lesson) => (chosen.includes(lesson.slug) ? lesson.minutes : 0));
  return (
    <div className={form.field}>
      <label htmlFor={id}>{catalog.lessons}</label>
      {chosen.length > 0 && (
        <ol className={styles.list}>
          {chosen.map((slug, index) => {
            const title = lessons.find((lesson) => lesson.slug === slug)?.title ?? words.gone({ slug });
            return (
              <li key={slug}>
                <span>
                  {index + 1}. {title}
                </span>
                <span>
                  <IconButton
                    icon={ArrowUp}
                    label={words.up({ title })}
                    disabled={index === 0}
                    onClick={() => move(index, index - 1)}
                  />
                  <IconButton
                    icon={ArrowDown}
                    label={words.down({ title })}
                    disabled={index === chosen.length - 1}
                    onClick={() => move(index, index + 1)}
                  />
                  <IconButton
                    icon={X}
                    label={words.remove({ title })}
                    onClick={() => onChange(chosen.toSpliced(index, 1))}
                  />
                </span>
              </li>
            );
          })}
        </ol>
      )}
      <Row>
        <select
          id={id}
          className={form.input}
          name="lesson"
          value={next?.slug ?? ''}
          onChange={(event) => setWanted(event.target.value)}
        >
          <option value="">{words.choose}</option>
          {Object.entries(groupBy(left, (lesson) => topicName(lesson, topics))).map(([topic, group]) => (
            <optgroup key={topic} label={topic}>
              {group.map(({ slug, title, minutes, unlisted }) => (
                <option key={slug} value={slug}>
                  {(unlisted ? words.unlisted : words.listed)({ title, minutes })}
                </option>
              ))}
            </optgroup>
          ))}
        </select>
        <Button disabled={!next} onClick={add}>
          {words.add}
        </Button>
      </Row>
      {next && <small>{next.summary}</small>}
      {chosen.length > 0 && <small>{words.total({ minutes })}</small>}
    </div>
  );
}
