import { ArrowRight } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Totals } from '../../core/workbench/debrief';
import { ButtonLink } from '../ui/button';
import { useWords } from '../words/use-words';
import styles from './debrief.module.css';
import { Figures } from './figures';
import { useReply } from '../ui/use-reply';
import { figuresOf } from './wording';

const HEADLINES: (keyof Totals)[] = ['spentMs', 'commands', 'hints', 'damage'];

/** The way from the workbench to the debrief. It stands without its figures, should they not come. */
export function DebriefCard({ attemptId }: { attemptId: string }): ReactNode {
  const allWords = useWords();
  const words = allWords.debrief;
  const { value: debrief } = useReply('GET /attempts/:id/debrief', { id: attemptId });
  return (
    <section className={styles.card}>
      <h2>{words.debrief}</h2>
      {!debrief?.solutionsHidden && <p>{words.invitation}</p>}
      {debrief && (
        <Figures figures={figuresOf(debrief, allWords).filter(({ name }) => HEADLINES.includes(name))} />
      )}
      <ButtonLink href={`/attempts/${attemptId}/debrief`} look="primary">
        {words.open}
        <ArrowRight />
      </ButtonLink>
    </section>
  );
}
