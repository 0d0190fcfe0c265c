import { compact } from 'es-toolkit';
import type { Row } from '../../core/workbench/comparison';
import type { Words } from '../words/words';

const NAMED_ATTRIBUTES = 3;

/** Why the three disagree, then what an apply would do about it. */
export function explanationOf(row: Row, words: Words['explanation']): string {
  const has = (finding: Row['findings'][number]): boolean => row.findings.includes(finding);
  const { action, replacedBy } = row;
  const named =
    replacedBy.slice(0, NAMED_ATTRIBUTES).join(', ') + (replacedBy.length > NAMED_ATTRIBUTES ? '…' : '');
  const causes = [
    row.movedFrom && words.move({ from: row.movedFrom }),
    ...(['import', 'tainted', 'deposed', 'gone', 'drifted', 'removed'] as const)
      .filter(has)
      .map((cause) => words[cause]),
    named && words.forced({ attributes: named }),
    has('replace') && !has('tainted') && !named && words.triggered,
  ];
  const settled = row.findings.length ? words.stateOnly : words.agree;
  const effect = action === undefined ? words.unplanned : action === 'none' ? settled : words.actions[action];
  return compact([...causes, effect]).reduce((first, second) => words.both({ first, second }));
}
