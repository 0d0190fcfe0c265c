import { CircleCheck, RefreshCw, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import type { DependencyGraph } from '../../core/workbench/graph';
import { useWords } from '../words/use-words';
import styles from './graph.module.css';
import { PlaceLink } from '../attempt/place-link';

const MAX_NAMED = 6;
const STANDINGS = {
  cycle: { Icon: RefreshCw, tone: 'harm' },
  partial: { Icon: TriangleAlert, tone: 'caution' },
  empty: { Icon: TriangleAlert, tone: 'caution' },
  acyclic: { Icon: CircleCheck, tone: 'good' },
};

function standingOf({ cycles, gaps, nodes, truncated }: DependencyGraph): keyof typeof STANDINGS {
  if (cycles.length) return 'cycle';
  if (gaps.length || truncated) return 'partial';
  return nodes.length ? 'acyclic' : 'empty';
}

/** Whether there is a cycle, and what the graph lacks. */
export function Summary({ graph }: { graph: DependencyGraph }): ReactNode {
  const { graph: words, locale } = useWords();
  const standing = standingOf(graph);
  const { Icon, tone } = STANDINGS[standing];
  const told = (members: string[]): string => {
    const named = [...members.slice(0, MAX_NAMED), ...(members.length > MAX_NAMED ? ['…'] : [])];
    return members.length === 1
      ? words.selfCycle({ name: named.join('') })
      : words.cycle({ names: new Intl.ListFormat(locale, { style: 'narrow' }).format(named) });
  };
  return (
    <div className={styles.summary} role="status" data-graph={standing} data-tone={tone}>
      <Icon />
      <div>
        {standing === 'cycle' ? (
          graph.cycles.map((members) => <p key={members[0]}>{told(members)}</p>)
        ) : (
          <p>{words[standing]}</p>
        )}
        {graph.gaps.map(({ reason, place }, at) => (
          <p key={at}>
            <PlaceLink place={place} />
            {words.gaps[reason]}
          </p>
        ))}
        {graph.truncated && <p>{words.truncated}</p>}
      </div>
    </div>
  );
}
