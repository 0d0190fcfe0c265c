import { type ReactNode, useId, useState } from 'react';
import type { QuestionView } from '../../core/views';
import { InlineMarkdown, Markdown } from '../markdown/markdown';
import { useWords } from '../words/use-words';
import { Button } from '../ui/button';
import styles from './question.module.css';

interface Props {
  question: QuestionView;
  disabled: boolean;
  onReply: (reply: string) => void;
}

export function focusQuestion(id: string): void {
  const form = document.querySelector(`[data-question="${CSS.escape(id)}"]`);
  form?.scrollIntoView({ block: 'start' });
  form?.querySelector('input')?.focus({ preventScroll: true });
}

export function Question({ question, disabled, onReply }: Props): ReactNode {
  const words = useWords().step;
  const promptId = useId();
  const [draft, setDraft] = useState<string>();
  const reply = draft ?? question.reply ?? '';
  return (
    <form
      className={styles.form}
      data-question={question.id}
      onSubmit={(event) => {
        event.preventDefault();
        onReply(reply);
      }}
    >
      <fieldset className={styles.question} disabled={disabled} aria-labelledby={promptId}>
        <div id={promptId} className={styles.prompt}>
          <Markdown text={question.prompt} />
        </div>
        {question.choices?.map(({ id, text }) => (
          <label key={id} className={styles.choice}>
            <input type="radio" name={question.id} checked={reply === id} onChange={() => setDraft(id)} />
            <span>
              <InlineMarkdown text={text} />
            </span>
          </label>
        ))}
        <div className={styles.send}>
          {!question.choices && (
            <input
              type="text"
              aria-label={words.yourAnswer}
              value={reply}
              onChange={(event) => setDraft(event.target.value)}
              autoComplete="off"
              autoCapitalize="off"
              spellCheck={false}
            />
          )}
          <Button type="submit" disabled={reply.trim() === ''}>
            {words.answer}
          </Button>
        </div>
      </fieldset>
    </form>
  );
}
