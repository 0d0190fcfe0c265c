import { CircleAlert } from 'lucide-react';
import { type ReactNode, useMemo, useState } from 'react';
import { PROJECT } from '../../core/sandbox-paths';
import { Waiting } from '../ui/waiting';
import { useWords } from '../words/use-words';
import type { ToolProps } from '../attempt/context';
import { EdgeList } from './edge-list';
import styles from './graph.module.css';
import { Picture } from './picture';
import type { Pointed } from './pointing';
import { withoutValues } from './simplify';
import { Summary } from './summary';
import { useGraph } from './use-graph';
import { Retry } from '../ui/retry';
import { placeName } from '../attempt/place-link';

const MAX_LINES_SHOWN = 4;
const PROJECT_NAME = PROJECT.slice(PROJECT.lastIndexOf('/') + 1);

export default function Graph({ live }: ToolProps): ReactNode {
  const words = useWords().graph;
  const [root, setRoot] = useState<string>();
  const [valuesWanted, setValuesWanted] = useState<boolean>();
  const [pointed, point] = useState<Pointed>();
  const { graph, failure, retry } = useGraph(live, root);
  const simple = useMemo(() => graph && withoutValues(graph), [graph]);

  const failed = failure && (
    <p className={styles.failure} role="alert">
      <CircleAlert />
      <span>
        {graph && words.stale} {failure}
      </span>
      <Retry onClick={retry} />
    </p>
  );
  if (!graph || !simple)
    return <div className={styles.waiting}>{failed || <Waiting text={words.loading} />}</div>;

  const values = valuesWanted ?? simple.edges.length === 0;
  const drawn = values ? graph : simple;
  return (
    <div className={styles.graph}>
      {failed}
      <Summary graph={graph} />
      <div className={styles.body}>
        {drawn.nodes.length > 0 && (
          <Picture
            key={graph.root}
            drawn={drawn}
            looped={new Set(graph.cycles.flat())}
            pointed={pointed}
            point={point}
          />
        )}
        <div className={styles.side}>
          <div className={styles.options}>
            {graph.roots.length > 1 && (
              <label>
                {words.root}
                <select
                  value={root && graph.roots.includes(root) ? root : graph.root}
                  onChange={({ target }) => setRoot(target.value)}
                >
                  {graph.roots.map((folder) => (
                    <option key={folder} value={folder}>
                      {folder === '.' ? PROJECT_NAME : folder}/
                    </option>
                  ))}
                </select>
              </label>
            )}
            {simple.nodes.length < graph.nodes.length && (
              <label>
                <input type="checkbox" checked={values} onChange={() => setValuesWanted(!values)} />
                {words.values}
              </label>
            )}
          </div>
          <EdgeList edges={drawn.edges} pointed={pointed} point={point} />
        </div>
      </div>
      <div className={styles.foot}>
        <p className={styles.legend}>
          <span>
            <b>A → B</b> {words.legend}
          </span>
          <span>
            <i /> {words.inCycle}
          </span>
        </p>
        {pointed && (
          <div className={styles.lines} data-pointed-lines aria-hidden>
            {pointed.places.slice(0, MAX_LINES_SHOWN).map((place) => (
              <p key={placeName(place)}>
                <b>{placeName(place)}</b> {place.text}
              </p>
            ))}
          </div>
        )}
      </div>
    </div>
  );
}
