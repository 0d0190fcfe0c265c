import type { ReactNode } from 'react';
import type { AttemptView } from '../../core/views';
import { useWords } from '../words/use-words';
import type { Words } from '../words/words';

function news({ sandbox, steps, finished, verdict }: AttemptView, words: Words): string[] {
  if (sandbox.state === 'starting' && sandbox.queue) return [words.queue.title];
  if ('reason' in sandbox && sandbox.state === 'ended' && sandbox.reason) return [words.queue.left];
  if (sandbox.state !== 'ready') return [words.sandbox[sandbox.state].title];
  if (finished && steps.some(({ state }) => state === 'skipped')) return [words.journey.endWithSkips];
  if (finished) return [words.verdict.allPassed, words.completion.eyebrow];
  if (!verdict || verdict.kind === 'pass' || (verdict.kind === 'fail' && verdict.quiet)) {
    const index = steps.findIndex(({ state }) => state === 'current');
    const now = `${words.step.position({ number: index + 1, total: steps.length })}: ${steps[index]?.title}`;
    const { passed } = words.step;
    const left = steps[index - 1]?.state === 'skipped' ? words.journey.skipped : passed;
    return index > 0 ? [left({ number: index }), now] : [now];
  }
  const missed = [...verdict.guards, ...verdict.checks].filter(({ status }) => status === 'misses');
  return [
    words.verdict.kinds[verdict.kind],
    ...(verdict.notice ? [verdict.notice] : []),
    ...missed.map(({ goal, message }) => message ?? goal),
  ];
}

/** Tells a screen reader what changed, while the focus stays in the terminal. */
export function Announcer({ view }: { view: AttemptView }): ReactNode {
  const words = useWords();
  // Emptied during a round, so that a verdict that stands is spoken again after it.
  const text =
    view.checking && view.verdict?.quiet === false
      ? ''
      : news(view, words)
          .map((line) => line.replace(/[.。]$/, ''))
          .join('. ')
          .replaceAll('`', '');
  return (
    <div className="visually-hidden" aria-live="polite" aria-atomic data-testid="announcer">
      {text}
    </div>
  );
}
