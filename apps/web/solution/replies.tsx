import type { ReactNode } from 'react';
import type { SolutionView } from '../../core/workbench/solution';
import { InlineMarkdown, Markdown } from '../markdown/markdown';
import { useWords } from '../words/use-words';
import styles from './solution.module.css';

export function Replies({ replies }: Pick<SolutionView, 'replies'>): ReactNode {
  const words = useWords().solution;
  return replies.map(({ id: question, prompt, reply, choice }) => (
    <div key={question}>
      <Markdown text={prompt} />
      <div className={styles.reply}>
        <strong>{words.reply}</strong> {choice ? <InlineMarkdown text={reply} /> : <code>{reply}</code>}
      </div>
    </div>
  ));
}
