import { CircleAlert, Lock } from 'lucide-react';
import { type ComponentType, lazy, type ReactNode, Suspense } from 'react';
import { Waiting } from '../ui/waiting';
import { useWords } from '../words/use-words';
import { type FilePlace, type ToolProps, useAttemptContext } from '../attempt/context';
import styles from './tools.module.css';
import type { Tool } from './use-tool-choice';

type View = ComponentType<ToolProps & { wanted?: FilePlace }>;

function NotLoaded(): ReactNode {
  return (
    <p className={styles.message} role="alert">
      <CircleAlert />
      {useWords().tool.broken}
    </p>
  );
}

/** A lost connection must not take the terminal down with the view. */
const onDemand = (load: () => Promise<{ default: View }>): View =>
  lazy(() => load().catch(() => ({ default: NotLoaded })));

const VIEWS: Record<Tool, View> = {
  editor: onDemand(() => import('../editor/editor')),
  graph: onDemand(() => import('../graph/graph')),
  comparison: onDemand(() => import('../comparison/comparison')),
  calls: onDemand(() => import('../calls/calls')),
};

export function ToolView({ tool, live, wanted }: ToolProps & { tool: Tool; wanted?: FilePlace }): ReactNode {
  const words = useWords().tool;
  const { steps, heldViews } = useAttemptContext().attempt.view;
  const opening = tool === 'editor' ? undefined : steps.find(({ id }) => id === heldViews[tool]);
  const Shown = VIEWS[tool];
  return (
    <section className={styles.view} aria-label={words[tool]} hidden={!live} data-tool={tool}>
      {opening ? (
        <p className={styles.message}>
          <Lock />
          {words.held({ number: steps.indexOf(opening) + 1, title: opening.title })}
        </p>
      ) : (
        <Suspense fallback={<Waiting className={styles.message} />}>
          <Shown live={live} wanted={wanted} />
        </Suspense>
      )}
    </section>
  );
}
