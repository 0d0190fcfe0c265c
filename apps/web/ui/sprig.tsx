import clsx from 'clsx';
import type { ReactNode } from 'react';
import styles from './sprig.module.css';

const MOST_PAIRS = 7;
const HEIGHT = 128;
const LEAF_SHAPES = [
  'M0 0C7-12 26-14 44 0 26 12 8 10 0 0Z',
  'M0 0C10-8 32-9 50 0 32 7 10 7 0 0Z',
  'M0 0C8-9 20-16 32-11 37-9 40-4 41 0 39 5 36 9 31 11 19 14 8 8 0 0Z',
];

interface Props {
  /** The same name always grows the same plant. */
  name: string;
  steps: number;
  passed: number;
}

/** A pair of leaves for each step, filled once it is passed, and a bud that opens at the end. Rooted at 0,0. */
export function Plant({ name, steps, passed }: Props): ReactNode {
  const seed = [...name].reduce((sum, letter) => (sum * 31 + letter.charCodeAt(0)) % 9973, 7);
  const lean = (seed % 2 ? 1 : -1) * (6 + (seed % 9));
  const pairs = Math.min(steps, MOST_PAIRS);
  const grown = Math.floor((passed * pairs) / steps);

  function leaf(pair: number, side: number): ReactNode {
    const along = 0.16 + (0.68 * (pair + 0.2 + side * 0.12)) / pairs;
    const size = (1.1 - 0.5 * along) * Math.min(1, 1.3 - pairs * 0.1);
    const place = `translate(${lean * along * along} ${-HEIGHT * along})`;
    return (
      <g
        key={`${pair}${side}`}
        className={clsx(styles.leaf, pair < grown && styles.grown)}
        transform={`${place} rotate(${lean * along}) scale(${side * size} ${size}) rotate(${-24 - 30 * along})`}
      >
        <path d={LEAF_SHAPES[seed % LEAF_SHAPES.length]} />
        <path d="M2 0Q16-2 31-0.5" className={styles.vein} />
      </g>
    );
  }

  return (
    <g className={styles.plant}>
      <path d={`M0 0Q0 ${-HEIGHT / 2} ${lean} ${-HEIGHT}`} fill="none" />
      {Array.from({ length: pairs }, (_, pair) => [leaf(pair, -1), leaf(pair, 1)])}
      <g transform={`translate(${lean} ${-HEIGHT}) rotate(${lean})`} className={styles.flower}>
        {passed < steps ? (
          <path d="M0 2C-7-2-5-10 0-15 5-10 7-2 0 2Z" />
        ) : (
          <>
            {[0, 60, 120, 180, 240, 300].map((angle) => (
              <path key={angle} d="M0 0C-7-5-6-13 0-17 6-13 7-5 0 0Z" transform={`rotate(${angle})`} />
            ))}
            <circle r="3.6" />
          </>
        )}
      </g>
    </g>
  );
}

export function Sprig({ className, ...plant }: Props & { className?: string }): ReactNode {
  return (
    <svg viewBox="-56 -150 112 154" className={className} aria-hidden>
      <Plant {...plant} />
    </svg>
  );
}
