/** Which mutants are tried. */
import { countBy, minBy } from 'es-toolkit';
import { HARMFUL_KINDS, type Kind } from '../../../core/mutants/messages';

export function isHarmful({ kind }: { kind: Kind }): boolean {
  return HARMFUL_KINDS.some((harmful) => harmful === kind);
}

/**
 * Tries candidates until `wanted` of them count, always from the kind of which the fewest do. It goes
 * in waves, so that which are tried does not depend on how many run at once.
 */
export async function sample<Candidate extends { kind: Kind }>(
  candidates: Candidate[],
  wanted: number,
  counts: (candidate: Candidate) => Promise<boolean>,
): Promise<void> {
  const left = new Set(candidates);
  const counted: Candidate[] = [];
  while (counted.length < wanted && left.size > 0) {
    const wave: Candidate[] = [];
    while (counted.length + wave.length < wanted) {
      const taken = countBy([...counted, ...wave], ({ kind }) => kind);
      const next = minBy([...left], ({ kind }) => taken[kind] ?? 0);
      if (!next) break;
      left.delete(next);
      wave.push(next);
    }
    const found = await Promise.all(wave.map(counts));
    counted.push(...wave.filter((_, at) => found[at]));
  }
}
