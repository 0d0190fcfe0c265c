import { clamp, maxBy } from 'es-toolkit';
import { RefreshCw, Scan, ZoomIn, ZoomOut } from 'lucide-react';
import { type ReactNode, useEffect, useId, useMemo, useRef, useState } from 'react';
import type { Place } from '../../core/workbench/graph';
import { useWords } from '../words/use-words';
import { useAttemptContext } from '../attempt/context';
import { type Layout, layOut, scaleToFit, type Size } from './layout';
import styles from './picture.module.css';
import { type Pointing, pointingAt } from './pointing';
import { type Drawn, edgeKey } from './simplify';
import { IconButton } from '../ui/button';
import { placeName } from '../attempt/place-link';

/** Unasked, the picture scrolls rather than shrink past reading. */
const SCALES = { least: 0.1, readable: 0.8, natural: 1.15, most: 2.5 };
const ZOOM_STEP = 1.25;
/** Past this many edges, a second layout is too slow to try. */
const FEW_EDGES = 80;

interface Props extends Pointing {
  drawn: Drawn;
  looped: Set<string>;
}

export function Picture({ drawn, looped, pointed, point }: Props): ReactNode {
  const words = useWords().graph;
  const { openFile } = useAttemptContext();
  const marker = useId();
  const frame = useRef<HTMLDivElement>(null);
  const [room, setRoom] = useState<Size>({ width: 420, height: 260 });
  const [zoom, setZoom] = useState<number>();

  useEffect(() => {
    const element = frame.current as HTMLDivElement;
    const observer = new ResizeObserver(() => {
      if (element.offsetWidth) setRoom({ width: element.offsetWidth - 2, height: element.offsetHeight - 2 });
    });
    observer.observe(element);
    return () => observer.disconnect();
  }, []);

  const layouts = useMemo(
    () => [layOut(drawn, 'BT'), ...(drawn.edges.length <= FEW_EDGES ? [layOut(drawn, 'RL')] : [])],
    [drawn],
  );
  const layout = maxBy(layouts, (one) => Math.min(scaleToFit(one, room), 1)) as Layout;
  const fitting = Math.min(scaleToFit(layout, room), SCALES.natural);
  const scale = zoom ?? Math.max(fitting, SCALES.readable);
  const zoomTo = (wanted: number): void => setZoom(clamp(wanted, SCALES.least, SCALES.most));
  const { width, height } = layout;
  const hasCycle = looped.size > 0;

  useEffect(() => {
    const element = frame.current as HTMLDivElement;
    const box = element.querySelector('[data-looped=true]')?.getBoundingClientRect();
    const around = element.getBoundingClientRect();
    if (box) element.scrollBy(box.x - around.x - around.width / 3, box.y - around.y - around.height / 3);
  }, [hasCycle]);

  return (
    <div className={styles.picture}>
      <div ref={frame} className={styles.frame} role="group" aria-label={words.picture}>
        <div className={styles.sheet} style={{ width: width * scale, height: height * scale }}>
          <div style={{ width, height, scale }} className={styles.drawing}>
            <svg width={width} height={height} aria-hidden>
              {['plain', 'cycle'].map((look) => (
                <marker
                  key={look}
                  id={marker + look}
                  className={styles[look]}
                  markerUnits="userSpaceOnUse"
                  markerWidth="10"
                  markerHeight="10"
                  refX="9"
                  refY="5"
                  orient="auto"
                >
                  <path d="M0 .5L10 5L0 9.5Z" />
                </marker>
              ))}
              {layout.arrows.map(({ edge, path }) => (
                <g
                  key={edgeKey(edge)}
                  className={styles.arrow}
                  data-in-cycle={edge.cycle}
                  data-pointed={pointed?.key === edgeKey(edge)}
                  onClick={() => openFile(edge.places[0] as Place)}
                  {...pointingAt(point, edgeKey(edge), edge.places)}
                >
                  <path d={path} />
                  <path d={path} markerEnd={`url(#${marker}${edge.cycle ? 'cycle' : 'plain'})`} />
                </g>
              ))}
            </svg>
            {layout.boxes.map(({ node: { id, kind, place }, lines, x, y, ...size }) => (
              <button
                key={id}
                type="button"
                className={styles.node}
                style={{ ...size, left: x - size.width / 2, top: y - size.height / 2 }}
                data-node={id}
                data-kind={kind}
                data-looped={looped.has(id)}
                aria-label={[id, ...(looped.has(id) ? [words.inCycle] : []), placeName(place)].join(', ')}
                onClick={() => openFile(place)}
                {...pointingAt(point, id, [place])}
              >
                {lines.map((line, at) => (
                  <span key={at}>{line}</span>
                ))}
                {looped.has(id) && <RefreshCw />}
              </button>
            ))}
          </div>
        </div>
      </div>
      <div className={styles.zoom}>
        <IconButton
          size="tiny"
          icon={ZoomIn}
          label={words.zoomIn}
          onClick={() => zoomTo(scale * ZOOM_STEP)}
        />
        <IconButton
          size="tiny"
          icon={ZoomOut}
          label={words.zoomOut}
          onClick={() => zoomTo(scale / ZOOM_STEP)}
        />
        <IconButton size="tiny" icon={Scan} label={words.fit} onClick={() => zoomTo(fitting)} />
      </div>
    </div>
  );
}
