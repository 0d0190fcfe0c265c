import { partition } from 'es-toolkit';
import { RefreshCw } from 'lucide-react';
import type { ReactNode } from 'react';
import type { GraphEdge } from '../../core/workbench/graph';
import { useWords } from '../words/use-words';
import styles from './edge-list.module.css';
import { type Pointing, pointingAt } from './pointing';
import { edgeKey } from './simplify';
import { withBreaks } from '../ui/line-breaks';
import { placeName, PlaceLink } from '../attempt/place-link';

/** Breaks between its words, rather than within one. */
function Address({ id }: { id: string }): ReactNode {
  return <code>{withBreaks(id, /(?<=[._])/)}</code>;
}

/** The picture in words, with the cycle first. */
export function EdgeList({ edges, pointed, point }: Pointing & { edges: GraphEdge[] }): ReactNode {
  const words = useWords().graph;
  if (edges.length === 0) return <p className={styles.none}>{words.noEdges}</p>;
  return (
    <ul className={styles.edges} aria-label={words.edges}>
      {partition(edges, ({ cycle }) => cycle)
        .flat()
        .map((edge) => {
          const { from, to, cycle, places } = edge;
          const key = edgeKey(edge);
          const sentence = `${from} ${words.waitsFor} ${to}${cycle ? `, ${words.inCycle}` : ''}`;
          return (
            <li key={key} data-edge={key} data-pointed={pointed?.key === key}>
              <p>
                <Address id={from} /> {words.waitsFor} <Address id={to} />
              </p>
              <p className={styles.places}>
                {places.map((place, at) => (
                  <PlaceLink
                    key={placeName(place)}
                    place={place}
                    aria-label={`${sentence}. ${placeName(place)}: ${place.text}`}
                    {...pointingAt(point, key, at === 0 ? places : [place])}
                  />
                ))}
                {cycle && (
                  <strong>
                    <RefreshCw />
                    {words.inCycle}
                  </strong>
                )}
              </p>
            </li>
          );
        })}
    </ul>
  );
}
