import type { ReactNode } from 'react';
import { Plant } from '../ui/sprig';
import styles from './garden-bed.module.css';

const GROUND = 240;
const PLANTS = [
  { name: 'sage', x: 58, size: 0.8, steps: 3, passed: 3 },
  { name: 'willow', x: 148, size: 1.25, steps: 4, passed: 4 },
  { name: 'bay', x: 270, size: 1.55, steps: 4, passed: 0 },
  { name: 'mint', x: 392, size: 1.05, steps: 3, passed: 3 },
];
const ROOTS =
  'M58 240C58 262 66 272 84 284M148 240C148 256 138 266 124 272M148 240C148 262 154 278 166 292M166 292C164 308 154 316 140 322M166 292C174 302 184 308 196 310M84 284C90 300 96 318 94 338M84 284C74 300 62 312 44 320M270 240V278M392 240C392 262 400 274 416 286M392 240C392 256 384 266 368 274M416 286C420 300 428 308 440 314';
const NODES = [
  [84, 284],
  [140, 322],
  [124, 272],
  [166, 292],
  [196, 310],
  [94, 338],
  [44, 320],
  [368, 274],
  [416, 286],
  [440, 314],
];
const CYCLE = [
  [270, 278],
  [299, 329],
  [241, 329],
];

/** Plants whose roots are dependency graphs. The one that does not flower has a cycle in its own. */
export function GardenBed(): ReactNode {
  return (
    <svg viewBox="0 0 470 385" className={styles.bed} aria-hidden>
      <circle cx="262" cy="190" r="184" className={styles.sun} />
      <rect y={GROUND} width="470" height="145" fill="var(--paper)" />
      <path d={`M4 ${GROUND}H466`} className={styles.roots} />
      <g className={styles.roots}>
        <path d={ROOTS} />
        {NODES.map(([x, y]) => (
          <circle key={x} cx={x} cy={y} r="4.5" />
        ))}
      </g>
      <g className={styles.cycle}>
        <circle cx="270" cy="312" r="34" fill="none" />
        {[60, 180, 300].map((angle) => (
          <path key={angle} d="M267 273l6 5-6 5" fill="none" transform={`rotate(${angle} 270 312)`} />
        ))}
        {CYCLE.map(([x, y]) => (
          <circle key={x} cx={x} cy={y} r="5.5" />
        ))}
        <text x="270" y="372">
          Error: Cycle
        </text>
      </g>
      {PLANTS.map(({ x, size, ...plant }) => (
        <g key={x} transform={`translate(${x} ${GROUND}) scale(${size})`}>
          <Plant {...plant} />
        </g>
      ))}
    </svg>
  );
}
