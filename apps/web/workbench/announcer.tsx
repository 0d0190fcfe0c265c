import type { ReactNode } from 'react';
import type { AttemptView } from '../../core/views';
import { strings } from '../strings';

function news({ sandbox, steps, finished, verdict }: AttemptView): string[] {
  if (sandbox.state !== 'ready') return [strings.sandbox[sandbox.state].title];
  if (finished) return [strings.verdict.allPassed, strings.completion.eyebrow];
  if (!verdict || verdict.kind === 'pass' || (verdict.kind === 'fail' && verdict.quiet)) {
    const index = steps.findIndex(({ state }) => state === 'current');
    const now = `${strings.step.position(index + 1, steps.length)}: ${steps[index]?.title}`;
    return index > 0 ? [strings.step.passed(index), now] : [now];
  }
  const missed = [...verdict.guards, ...verdict.checks].filter(({ status }) => status === 'misses');
  return [
    strings.verdict.kinds[verdict.kind],
    ...(verdict.notice ? [verdict.notice] : []),
    ...missed.map(({ goal, message }) => message ?? goal),
  ];
}

/** Tells a screen reader what changed, while the focus stays in the terminal. */
export function Announcer({ view }: { view: AttemptView }): ReactNode {
  // Emptied during a round, so that a verdict that stands is spoken again after it.
  const text =
    view.checking && view.verdict?.quiet === false
      ? ''
      : news(view)
          .map((line) => line.replace(/\.$/, ''))
          .join('. ')
          .replaceAll('`', '');
  return (
    <div className="visually-hidden" aria-live="polite" aria-atomic>
      {text}
    </div>
  );
}
