import { pick } from 'es-toolkit';
import { type ReactNode, useEffect, useState } from 'react';
import type { ClassSummary } from '../../../core/classes/board';
import { MAX_CLASS_NAME, MAX_CLASS_SIZE } from '../../../core/classes/limits';
import { call, type Body } from '../../api/client';
import { Checkbox, Field, Row, type Typed } from '../../ui/form';
import { useWords } from '../../words/use-words';
import { boardPath } from '../paths';
import { LessonPicker } from './lesson-picker';
import { ActionForm } from '../../ui/action-form';

const TIME = { type: 'datetime-local', min: '2000-01-01T00:00', max: '2999-12-31T23:59' };

/** A date field has no time zone, and means the browser's. */
function toField(iso: string | undefined): string {
  if (!iso) return '';
  const date = new Date(iso);
  return new Date(date.getTime() - date.getTimezoneOffset() * 60_000).toISOString().slice(0, 16);
}

const fromField = (typed: string): string | null => (typed ? new Date(typed).toISOString() : null);

/** The dates go through their fields, which drop seconds, so that untouched ones compare equal. */
function asLoaded(taught: ClassSummary): Body<'POST /instructor/classes'> {
  return {
    ...pick(taught, ['name', 'lessons', 'size', 'solutions']),
    opensAt: fromField(toField(taught.opensAt)),
    closesAt: fromField(toField(taught.closesAt)),
  };
}

/** An origin on plain HTTP has no `crypto.randomUUID`. */
function uuid(): string {
  const digits = [...crypto.getRandomValues(new Uint8Array(30))];
  return 'xxxxxxxx-xxxx-4xxx-8xxx-xxxxxxxxxxxx'.replace(/x/g, () => ((digits.pop() ?? 0) % 16).toString(16));
}

/** Changes `taught`, or else makes a class. */
export function ClassForm({ taught }: { taught?: ClassSummary }): ReactNode {
  const { instructor, editor } = useWords();
  const words = instructor.form;
  const [lessons, setLessons] = useState(taught?.lessons ?? []);
  const [base] = useState(taught);
  // The same for each click, so that two make one class. Coming back to the form is for another.
  const [newId, setNewId] = useState(uuid);
  useEffect(() => {
    const renew = ({ persisted }: PageTransitionEvent): void => {
      if (persisted) setNewId(uuid());
    };
    addEventListener('pageshow', renew);
    return () => removeEventListener('pageshow', renew);
  }, []);
  async function save(field: Typed): Promise<void> {
    // With one that was chosen, but not yet added.
    const all = [...lessons, field('lesson')].filter(Boolean);
    if (all.length === 0) throw new Error(words.noLesson);
    const settings = {
      name: field('name'),
      lessons: all,
      size: Number(field('size')),
      solutions: field('solutions') !== '',
      opensAt: fromField(field('opensAt')),
      closesAt: fromField(field('closesAt')),
    };
    const { id } = await (base
      ? call('POST /instructor/classes/:class', { class: base.id }, { ...settings, base: asLoaded(base) })
      : call('POST /instructor/classes', {}, { ...settings, id: newId }));
    location.assign(boardPath(id));
  }
  return (
    <ActionForm submit={taught ? editor.save : words.create} onSend={save}>
      <Field
        name="name"
        label={words.name}
        defaultValue={base?.name}
        maxLength={MAX_CLASS_NAME}
        required
        dir="auto"
      />
      <LessonPicker chosen={lessons} onChange={setLessons} />
      <Field
        name="size"
        label={words.size}
        help={words.sizeHelp}
        type="number"
        min={1}
        max={MAX_CLASS_SIZE}
        defaultValue={base?.size ?? 30}
        required
      />
      <Row>
        <Field
          name="opensAt"
          label={words.opens}
          help={words.opensHelp}
          {...TIME}
          defaultValue={toField(base?.opensAt)}
        />
        <Field
          name="closesAt"
          label={words.closes}
          help={words.closesHelp}
          {...TIME}
          defaultValue={toField(base?.closesAt)}
        />
      </Row>
      <Checkbox name="solutions" defaultChecked={base?.solutions ?? true}>
        {words.solutions}
      </Checkbox>
    </ActionForm>
  );
}
