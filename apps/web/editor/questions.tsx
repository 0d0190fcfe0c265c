import { type ReactNode, useEffect, useRef, useState } from 'react';
import { PROJECT } from '../../core/sandbox-paths';
import { absolutePath, nameOf, Refused, shortPath } from '../../core/workbench/files';
import { Button } from '../ui/button';
import { useWords } from '../words/use-words';
import styles from './editor.module.css';
import { type OpenFiles, refusalIn } from './open-files';
import { CloseButton, Dialog } from '../ui/dialog';
import { Form } from '../ui/form';
import { useAction } from '../ui/use-action';

/** For `create`, the path is the folder to suggest. */
export type Question =
  { kind: 'create' | 'rename' | 'delete'; path: string } | { kind: 'close'; path: string; id: number };

function suggestion({ kind, path }: Question): string {
  if (kind !== 'create') return shortPath(path);
  return path === PROJECT ? '' : `${shortPath(path)}/`;
}

interface Props {
  question: Question;
  files: OpenFiles;
  onClose: () => void;
}

export function QuestionDialog({ question, files, onClose }: Props): ReactNode {
  const { editor: words, editorNotice: notices, site } = useWords();
  const dialog = useRef<HTMLDialogElement>(null);
  const input = useRef<HTMLInputElement>(null);
  const [typed, setTyped] = useState(suggestion(question));
  const { run, error } = useAction();
  const { kind, path } = question;
  const naming = kind === 'create' || kind === 'rename';
  const asked = words.questions[kind];
  const title = typeof asked.title === 'string' ? asked.title : asked.title({ name: nameOf(path) });

  useEffect(() => {
    const value = input.current?.value ?? '';
    const start = value.length - nameOf(value).length;
    const dot = value.lastIndexOf('.');
    input.current?.setSelectionRange(start, dot > start ? dot : value.length);
  }, []);

  async function perform(): Promise<void> {
    if (question.kind === 'close') return files.close(question.id);
    if (kind === 'delete') return files.delete(path);
    if (typed.trim().endsWith('/')) throw new Refused('bad-name');
    const target = absolutePath(typed.trim());
    if (kind === 'create') await files.create(target);
    else if (target !== path) await files.rename(path, target);
  }

  async function submit(): Promise<void> {
    await perform().catch((failure: unknown) => {
      const code = refusalIn(failure);
      throw code ? new Error(notices.refused[code]) : failure;
    });
    dialog.current?.close();
  }

  return (
    <Dialog ref={dialog} title={title} description={<p>{asked.text}</p>} onClose={onClose}>
      <Form className={styles.question} onSend={() => run(submit)}>
        {naming && (
          <input
            ref={input}
            aria-label={words.path}
            aria-invalid={error !== undefined}
            value={typed}
            autoCapitalize="off"
            autoComplete="off"
            spellCheck={false}
            onChange={(event) => setTyped(event.target.value)}
          />
        )}
        {error && <p role="alert">{error}</p>}
        <footer>
          <CloseButton>{site.cancel}</CloseButton>
          <Button type="submit" look={naming ? 'primary' : 'danger'}>
            {asked.confirm}
          </Button>
        </footer>
      </Form>
    </Dialog>
  );
}
